codemod "tidy" {
  select "local.*" {
    delete { when = old == false }
  }

  select "moved" {
    delete {}
  }

  module "./child" {
    delete {
      when   = !has(self.count)
      forget = true
    }
  }
}
