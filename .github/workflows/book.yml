# The build checks its own claims and links. The tests are of the whole book, so a course can't wait on them.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Colab's buttons open these, since only a built notebook knows where to install lclib from.
  notebooks:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
          path: chapters
      - run: |
          git init --quiet --initial-branch notebooks
          git add chapters
          git -c user.name=github-actions -c user.email=actions@github.com commit --quiet -m "Built from $GITHUB_SHA"
          git push --force "https://x-access-token:$TOKEN@github.com/$GITHUB_REPOSITORY" notebooks
        env:
          TOKEN: ${{ github.token }}

  build:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    container: python:3.13-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update -qq && apt-get install -y -qq chromium fonts-dejavu-core
      - run: make pdf
        env:
          LCLIB_SOLUTIONS: ${{ vars.LCLIB_SOLUTIONS }}
          LCLIB_WITHHOLD: ${{ vars.WITHHOLD }} ${{ vars.LCLIB_WITHHOLD }}
          LCLIB_SITE: ${{ vars.LCLIB_SITE }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/html/_sources/chapters/*.ipynb

  publish:
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
