output "old" {
  value = 3
}
