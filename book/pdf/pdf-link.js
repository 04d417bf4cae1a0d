// Link to the PDF, below the sidebar's search box.
{
  const link = document.createElement("a");
  link.href = new URL("../book.pdf", document.currentScript.src);
  link.className = "lc-pdf";
  link.textContent = "The whole book as a PDF";
  document.querySelector("nav.bd-docs-nav")?.before(link);
}
