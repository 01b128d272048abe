// The programs of this folder are compiled as one module, after this file. A value
// that is leaked, or released twice, early or late, changes what they print.
final class Token {
  let name: Int
  init(_ name: Int) { self.name = name }
  deinit { print("deinit", name) }
}
struct Failure: Error { var code: Int }
func show(_ token: Token) { print("use", token.name) }
func show(_ token: Token?) { print("use", token?.name ?? -1) }
func check(_ code: Int) throws { if code < 0 { throw Failure(code: code) } }
