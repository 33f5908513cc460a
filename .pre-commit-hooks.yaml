- id: paydown
  name: Paydown
  description: Fails if the commit brings new technical debt.
  entry: paydown check --against HEAD
  language: python
  pass_filenames: false
  types_or: [java, python, c, c++, ts, tsx, javascript, jsx]
