// An assignment releases the old value at once, even if it is assigned to itself.
func assignments(_ flag: Bool) {
  var a = Token(1)
  var b = a
  a = Token(2)
  print("both")
  b = flag ? a : Token(3)
  (a, b) = (b, a)
  a = flag ? a : b
  show(a)
  b = Token(4)
  show(b)
}
assignments(true)
assignments(false)
