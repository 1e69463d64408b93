- id: sissa
  name: check formulas
  description: Refutes false formulas in documents and in .sissa files.
  language: rust
  entry: sissa check
  files: '(?i)\.(sissa|tex|ltx|md|markdown|qmd|rmd|ipynb|ptx|xml|cnxml|rst|typ|html?|xhtml|docx|txt)$'
  # One run sees all the files, so that a chapter is checked with the macros of its book.
  require_serial: true
