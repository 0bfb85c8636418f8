bucket = "state"
region = "us-east-1"
