# Production
region = "eu-west-1" # closest
size   = { region = 1 }
