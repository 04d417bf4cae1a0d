"""Build one deck without the book, report its faults, and photograph its slides."""

import argparse
import hashlib
import sys
from pathlib import Path

import nbclient
import nbformat

from book import chromium, claims, kernels, offline
from book.slides import borrowing, copy_assets, proofing
from book.slides.composing import deck_html
from book.slides.outline import DeckError, Slide, deck_file, read_slides


def executed(path: Path, slides: list[Slide], kept: Path, again: bool) -> borrowing.Chapter:
    """The chapter's last run if its code is the same and it has all that the deck asks for."""
    notebook = nbformat.read(path, 4)
    code = "".join(cell.id + cell.source * (cell.cell_type == "code") for cell in notebook.cells)
    digest = hashlib.sha256(code.encode()).hexdigest()
    if kept.exists() and not again:
        last = nbformat.read(kept, 4)
        if last.metadata.digest == digest and (chapter := borrowing.Chapter(last)).answers(slides):
            return chapter
    print(f"Running {path.name}")
    claims.with_claims(borrowing.with_requests(notebook, slides), claims.claims_file(path))
    kernels.prepare_kernels()
    nbclient.execute(notebook, cwd=str(path.parent))
    notebook.metadata.digest = digest
    nbformat.write(notebook, kept)
    return borrowing.Chapter(notebook)


def stock(chapter: borrowing.Chapter) -> None:
    """Print what a deck can take from the chapter."""
    for name, cell in chapter.cells.items():
        if cell.cell_type != "code" or name.startswith(("deck-", "exercise-", "setup")):
            continue
        if "remove-cell" not in cell.metadata.get("tags", []):
            kinds = [kind for kind, _ in chapter.shown(name)]
            kinds += {"output" for output in cell.outputs if output.output_type == "stream"}
            print(f"{name} ({', '.join(kinds) or 'code'}): {cell.source.splitlines()[0]}")
        if name in chapter.explorers():
            data = borrowing.explorer_data(chapter.html(name, "explorer", name))
            for control, opening in zip(data["controls"], data["state"]):
                texts = control["texts"]
                print(f"    {control['name']}={texts[opening]}, of {' | '.join(texts)}")
    for question in chapter.questions():
        print("@quiz", *question.select("p")[0].text.split())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m book.slides", description=__doc__)
    parser.add_argument("chapter", help="its number, such as 05")
    parser.add_argument("slides", nargs="*", type=int, help="photograph these, at full size")
    parser.add_argument("--list", action="store_true", help="list what the chapter has to offer")
    parser.add_argument("--dark", action="store_true", help="photograph the dark theme")
    parser.add_argument("--run", action="store_true", help="run the chapter again: lclib changed")
    parser.add_argument(
        "--out", type=Path, default=Path("_build/proofs"), help="the folder to fill"
    )
    given = parser.parse_args()
    path = next(claims.CHAPTERS.glob(f"{given.chapter.zfill(2)}*.ipynb"), None)
    if not path or not (given.list or deck_file(path).exists()):
        parser.error(f"there is no {deck_file(path) if path else f'chapter {given.chapter}'}")
    target, pictures = given.out / "slides" / f"{path.stem}.html", given.out / path.stem
    for folder in (target.parent, pictures):
        folder.mkdir(parents=True, exist_ok=True)

    try:
        slides = read_slides(deck_file(path)) if deck_file(path).exists() else []
        chapter = executed(path, slides, pictures / "executed.ipynb", given.run)
        if given.list:
            stock(chapter)
        else:
            html = deck_html(f"chapters/{path.stem}", "", slides, chapter)
            target.write_text(html, encoding="utf-8")
    except* DeckError as group:
        sys.exit("\n".join(map(str, group.exceptions)))
    if given.list:
        return 0

    copy_assets(given.out)
    offline.copy_mathjax(given.out / "_static")
    faults = proofing.lapses(slides, chapter)
    with chromium.launched() as browser:
        page = browser.new_page(color_scheme="dark" if given.dark else "light")
        page.on("pageerror", lambda error: faults.append(str(error)))
        proofing.open_deck(page, target)
        faults.extend(proofing.overflows(page))
        print(target, *proofing.contact_sheets(page, pictures, given.slides), sep="\n")
    print(*faults or [f"{len(slides)} slides, and all of them fit."], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
