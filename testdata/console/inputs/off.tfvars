flag    = false
name    = ""
size    = 0
options = { tls = false }
