codemod "exclusive" {
  resource "thing_machine" {
    rename "cores" {
      to        = "cpu.cores"
      exclusive = true
    }
    rename "threads" { to = "cpu.threads" }
    rename "title" {
      to        = "name"
      exclusive = true
    }
  }
}
