// A variable keeps its object to the end of its scope, though nothing reads it.
final class Watcher { weak var target: Token? }
func lexical(_ replace: Bool) {
  let watcher = Watcher()
  var kept = Token(1)
  watcher.target = kept
  if replace { kept = Token(2) }
  show(watcher.target)
  var unread = Token(3)
  unread = Token(4)
  print("end of scope")
}
lexical(false)
lexical(true)
