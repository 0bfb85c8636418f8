kept = 1
old  = "a secret" # another secret
