another program { reads this
