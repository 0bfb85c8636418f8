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
