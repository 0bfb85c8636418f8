codemod "patterns" {
  select "*" {
    replace {
      pattern = "[for x in $L : x.id]"
      with    = "$L[*].id"
    }
    replace {
      pattern = "$X != null ? $X : $Y"
      with    = "coalesce($X, $Y)"
    }
    replace {
      pattern = "$X.old"
      with    = "$X.new"
    }
    replace {
      pattern = "$X.*.arn"
      with    = "$X[*].arn"
    }
    replace {
      pattern = "$X.first"
      with    = "one($X)"
    }
    replace {
      pattern = "each_plus($L, $N)"
      with    = "[for x in $L : x + $N]"
    }
    replace {
      pattern = "only([for x in $L : $B])"
      with    = "$B"
    }
    replace {
      pattern = "pair($A, 1)"
      with    = "pair(2, $A)"
    }
    replace {
      pattern = "var.x.$K.name"
      with    = "lookup(var.x, $K)"
    }
  }
}
