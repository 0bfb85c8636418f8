output "ids" {
  value = [null_resource.same.id, null_resource.differs.id]
}
