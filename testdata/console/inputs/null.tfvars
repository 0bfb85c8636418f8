flag    = false
name    = null
size    = 7
options = null
