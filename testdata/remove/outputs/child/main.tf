output "old_but_read" {
  value = 1
}

output "old_unread" {
  value = 2
}
