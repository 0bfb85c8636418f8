module "db" {
  source = "./db"
  disks  = { data = "xvdd", logs = "xvde" }
}
