spare = "a secret"
