package httpapi_test

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/optlet/optlet/httpapi"
)

type exchange struct {
	Name, Method, Path, Body string
	Headers, ReplyHeaders    map[string]string
	JSON                     map[string]any
	PadTo, Status            int
	Chunked, Configured      bool
	Has, Lacks               []string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (e *exchange) request(address string, sources map[string]string) *http.Request {
	text := cmp.Or(sources[e.Body], e.Body)
	if e.JSON != nil {
		e.JSON["source"] = sources[e.JSON["source"].(string)]
		text = string(must(json.Marshal(e.JSON)))
	}
	body := io.Reader(strings.NewReader(text + strings.Repeat("\n", max(e.PadTo-len(text), 0))))
	if e.Chunked {
		body = io.MultiReader(body)
	}
	request := must(http.NewRequest(e.Method, address+e.Path, body))
	for name, value := range e.Headers {
		request.Header.Set(name, value)
	}
	return request
}

func TestTableOfRequests(t *testing.T) {
	var table struct {
		Sources       map[string]string
		Configuration httpapi.Handler
		Requests      []exchange
	}
	if err := json.Unmarshal(must(os.ReadFile("requests.json")), &table); err != nil || len(table.Requests) == 0 {
		t.Fatal("no requests: ", err)
	}
	for _, e := range table.Requests {
		t.Run(e.Name, func(t *testing.T) {
			server := httptest.NewServer(map[bool]httpapi.Handler{true: table.Configuration}[e.Configured])
			defer server.Close()
			response := must(server.Client().Do(e.request(server.URL, table.Sources)))
			defer response.Body.Close()
			e.check(t, response)
		})
	}
}

func (e *exchange) check(t *testing.T, response *http.Response) {
	text := string(must(io.ReadAll(response.Body)))
	if response.StatusCode != e.Status {
		t.Fatalf("got status %d and %.500s", response.StatusCode, text)
	}
	for name, want := range e.ReplyHeaders {
		if got := response.Header.Get(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	for i, part := range append(e.Has, e.Lacks...) {
		if want := i < len(e.Has); strings.Contains(text, part) != want {
			t.Errorf("having %q should be %t of %.500s", part, want, text)
		}
	}
}

type endless struct{ served int }

func (e *endless) Read(buffer []byte) (int, error) {
	e.served += len(buffer)
	return len(buffer), nil
}

func TestAnEndlessBodyIsRefusedAtTheLimit(t *testing.T) {
	body, recorder := new(endless), httptest.NewRecorder()
	httpapi.Handler{MaxBodySize: 1000}.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/optimize", body))
	if recorder.Code != http.StatusRequestEntityTooLarge || body.served > 1001 {
		t.Errorf("got status %d after %d bytes", recorder.Code, body.served)
	}
}
