"""The tool that fetches other people's code for the browser, and bundles ours with it."""
