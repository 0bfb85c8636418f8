variable "group" { type = object({ object_id = string }) }
