resource "aws_kinesis_firehose_delivery_stream" "elasticsearch" {
  name        = "elasticsearch"
  destination = "elasticsearch"

  s3_configuration {
    role_arn        = "arn:aws:iam::123456789012:role/app"
    bucket_arn      = "arn:aws:s3:::logs"
    buffer_size     = 10
    buffer_interval = 400
  }

  elasticsearch_configuration {
    domain_arn = "arn:aws:es:us-east-1:123456789012:domain/logs"
    index_name = "logs"
    role_arn   = "arn:aws:iam::123456789012:role/app"
  }
}

resource "aws_kinesis_firehose_delivery_stream" "opensearch" {
  name        = "opensearch"
  destination = "opensearch"

  s3_configuration {
    role_arn        = "arn:aws:iam::123456789012:role/app"
    bucket_arn      = "arn:aws:s3:::logs"
    buffer_size     = 10
    buffer_interval = 400
  }

  opensearch_configuration {
    domain_arn = "arn:aws:es:us-east-1:123456789012:domain/logs"
    index_name = "logs"
    role_arn   = "arn:aws:iam::123456789012:role/app"
  }
}

resource "aws_kinesis_firehose_delivery_stream" "http_endpoint" {
  name        = "http_endpoint"
  destination = "http_endpoint"

  s3_configuration {
    role_arn        = "arn:aws:iam::123456789012:role/app"
    bucket_arn      = "arn:aws:s3:::logs"
    buffer_size     = 10
    buffer_interval = 400
  }

  http_endpoint_configuration {
    url = "https://example.com"
  }
}

resource "aws_kinesis_firehose_delivery_stream" "splunk" {
  name        = "splunk"
  destination = "splunk"

  s3_configuration {
    role_arn        = "arn:aws:iam::123456789012:role/app"
    bucket_arn      = "arn:aws:s3:::logs"
    buffer_size     = 10
    buffer_interval = 400
  }

  splunk_configuration {
    hec_endpoint = "https://example.com"
    hec_token    = "token"
  }
}

resource "aws_kinesis_firehose_delivery_stream" "redshift" {
  name        = "redshift"
  destination = "redshift"

  s3_configuration {
    role_arn        = "arn:aws:iam::123456789012:role/app"
    bucket_arn      = "arn:aws:s3:::logs"
    buffer_size     = 10
    buffer_interval = 400
  }

  redshift_configuration {
    cluster_jdbcurl = "jdbc:redshift://example.com/logs"
    data_table_name = "logs"
    username        = "user"
    password        = "password"
    role_arn        = "arn:aws:iam::123456789012:role/app"

    s3_backup_configuration {
      role_arn        = "arn:aws:iam::123456789012:role/app"
      bucket_arn      = "arn:aws:s3:::logs"
      buffer_size     = 10
      buffer_interval = 400
    }
  }
}

resource "aws_kinesis_firehose_delivery_stream" "extended" {
  name        = "extended"
  destination = "extended_s3"

  extended_s3_configuration {
    role_arn        = "arn:aws:iam::123456789012:role/app"
    bucket_arn      = "arn:aws:s3:::logs"
    buffer_size     = 10
    buffer_interval = 400

    s3_backup_configuration {
      role_arn        = "arn:aws:iam::123456789012:role/app"
      bucket_arn      = "arn:aws:s3:::logs"
      buffer_size     = 10
      buffer_interval = 400
    }
  }
}
