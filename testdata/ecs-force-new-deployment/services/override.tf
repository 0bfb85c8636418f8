resource "aws_ecs_service" "overridden" {
  force_new_deployment = var.redeploy
}
