provider "aws" {
  endpoints {
    iotanalytics   = "http://127.0.0.1:1"
    iotevents      = "http://127.0.0.1:1"
    lookoutmetrics = "http://127.0.0.1:1"
    opsworks       = "http://127.0.0.1:1"
    sdb            = "http://127.0.0.1:1"
    simpledb       = "http://127.0.0.1:1"
    worklink       = "http://127.0.0.1:1"
  }
}
