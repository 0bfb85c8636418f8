flag    = true
name    = "data"
size    = 2
options = { extra = "x" }
