region = "a secret"
