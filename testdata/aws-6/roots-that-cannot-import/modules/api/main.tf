variable "api" {}

resource "aws_api_gateway_deployment" "this" {
  rest_api_id = var.api
  stage_name  = "v1"
}
