// A deinit runs once, even if every field is trivial.
struct Handle: ~Copyable {
  var number: Int
  consuming func close() { print("close", number) }
  consuming func detach() -> Int {
    let old = number
    discard self
    return old
  }
  deinit { print("drop", number) }
}
struct Handles: ~Copyable {
  var input: Handle
  var output: Handle
  init(input: consuming Handle, output: consuming Handle) {
    self.input = input
    self.output = output
  }
}
func noncopyable(_ flag: Bool) {
  var handle = Handle(number: 1)
  if flag {
    handle.close()
    handle = Handle(number: 2)
  }
  var other = Handle(number: 3)
  other.number = 4
  var pair = Handles(input: handle, output: Handle(number: 5))
  if flag { pair.output = Handle(number: 6) }
  print(pair.input.number, other.number, Handle(number: 7).detach())
}
noncopyable(true)
noncopyable(false)
