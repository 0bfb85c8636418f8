resource "aws_connect_routing_profile" "read" {
  default_outbound_queue_id = var.input
  description               = var.input
  instance_id               = var.input
  name                      = var.input

  media_concurrencies {
    channel     = var.input
    concurrency = var.input
  }
}

data "aws_elasticache_replication_group" "read" {
  replication_group_id = var.input
}

data "aws_lambda_layer_version" "read" {
  layer_name = var.input
}

output "redirected" {
  value = [
    aws_connect_routing_profile.read.queue_configs_associated,
    data.aws_elasticache_replication_group.read.replication_group_description,
    data.aws_lambda_layer_version.read.source_code_hash,
  ]
}
