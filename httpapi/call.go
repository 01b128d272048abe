package httpapi

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/optlet/optlet/wasm/wire"
)

// call is what a request asks for, whether by its query or by a JSON body.
type call struct {
	source    []byte
	options   map[string]any
	wantsJSON bool
}

func readCall(w http.ResponseWriter, r *http.Request, limit int64) (*call, error) {
	body, err := readBody(w, r, limit)
	if err != nil {
		return nil, err
	}
	// A semicolon belongs to a pipeline, as in poolalloc<CyclicNodes;no-alignopt>.
	query, err := url.ParseQuery(strings.ReplaceAll(r.URL.RawQuery, ";", "%3B"))
	if err != nil {
		return nil, &refusal{http.StatusBadRequest, err.Error()}
	}
	c := &call{source: body, options: map[string]any{}, wantsJSON: namesJSON(r.Header.Get("Accept"))}
	for name, values := range query {
		c.options[name] = readOption(name, values[len(values)-1])
	}
	if !namesJSON(r.Header.Get("Content-Type")) {
		return c, nil
	}
	var fields map[string]any
	err = json.Unmarshal(body, &fields)
	source, isText := fields["source"].(string)
	if err != nil || !isText {
		return nil, &refusal{http.StatusBadRequest, `a JSON body must be an object with the IR as the string "source"`}
	}
	delete(fields, "source")
	maps.Copy(c.options, fields)
	c.source, c.wantsJSON = []byte(source), true
	return c, nil
}

// readBody reads no further than the limit, whether or not the request declares its length.
func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	tooLarge := &refusal{http.StatusRequestEntityTooLarge, "the body is too large: the limit is " + strconv.FormatInt(limit, 10) + " bytes"}
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return nil, tooLarge
	case err != nil:
		return nil, &refusal{http.StatusBadRequest, "the body could not be read"}
	}
	return body, nil
}

func namesJSON(header string) bool {
	return strings.HasPrefix(strings.ToLower(header), "application/json")
}

// readOption takes every option in a query for a switch, except those that are text.
func readOption(name, value string) any {
	switch {
	case slices.Contains([]string{"passes", "dialect", "view", "function"}, name):
		return value
	case value == "" || value == "1" || value == "true":
		return true
	case value == "0" || value == "false":
		return false
	}
	return value
}

func (c *call) decodeOptions(options wire.Request) error {
	text, err := json.Marshal(c.options)
	if err != nil {
		return err
	}
	return wire.Decode(text, options)
}
