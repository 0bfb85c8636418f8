- id: tfmod-check
  name: tfmod check
  description: Report what the codemods find in Terraform and OpenTofu files
  entry: tfmod check
  language: python
  files: '(^|/)[^./][^/]*\.(tf|tofu)(\.json)?$'
  require_serial: true

- id: tfmod-apply
  name: tfmod apply
  description: Apply the safe fixes to Terraform and OpenTofu files
  entry: tfmod apply
  language: python
  files: '(^|/)[^./][^/]*\.(tf|tofu)(\.json)?$'
  require_serial: true

# It takes no file names, since a move can concern a module whose own files are unchanged or deleted.
- id: tfmod-moved
  name: tfmod moved
  description: Stop a commit that renames or moves a resource without a `moved` block
  entry: tfmod moved --check
  language: python
  pass_filenames: false
  always_run: true
