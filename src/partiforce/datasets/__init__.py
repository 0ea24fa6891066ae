"""Tables of solved cases: designing, solving, shipping and comparing them."""
