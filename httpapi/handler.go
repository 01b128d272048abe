// Package httpapi serves optlet over HTTP, with the routes of the npm package's
// edge worker. docs/worker.md describes them.
package httpapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/wasm/wire"
)

// DefaultMaxBodySize is the limit on a body, in bytes, when none is set.
const DefaultMaxBodySize = 2 << 20

// Handler is an http.Handler. Its zero value is ready to use; http.StripPrefix
// mounts it under a path.
type Handler struct {
	// MaxBodySize is the largest body, in bytes.
	MaxBodySize int64
	// AllowedOrigins are the origins whose pages may call, such as
	// "https://example.com", or "*" for any.
	AllowedOrigins []string
}

var routes = map[string]struct {
	method string
	answer func(http.ResponseWriter, *call) error
}{
	"/optimize": {http.MethodPost, optimize},
	"/inspect":  {http.MethodPost, inspect},
	"/verify":   {http.MethodPost, verify},
	"/passes":   {http.MethodGet, listPasses},
}

// refusal is a request that is refused before it reaches the optimizer.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	err := h.route(w, r)
	if err == nil {
		return
	}
	failure, status := wire.Fail(err), http.StatusBadRequest
	var refused *refusal
	if errors.As(err, &refused) {
		failure.Kind, status = wire.BadUsage, refused.status
	} else if failure.Kind == wire.Bug {
		status = http.StatusInternalServerError
	}
	writeJSON(w, status, wire.Encode(failure))
}

func (h Handler) route(w http.ResponseWriter, r *http.Request) error {
	crossOrigin := h.allowOrigin(w.Header(), r.Header.Get("Origin"))
	route, found := routes[r.URL.Path]
	switch {
	case !found:
		return &refusal{http.StatusNotFound, "no such route; use POST /optimize, POST /inspect, POST /verify or GET /passes"}
	case r.Method == http.MethodOptions && crossOrigin:
		w.Header().Set("Access-Control-Allow-Methods", route.method)
		w.Header().Set("Access-Control-Allow-Headers", "content-type")
		w.WriteHeader(http.StatusNoContent)
		return nil
	case r.Method != route.method:
		w.Header().Set("Allow", route.method)
		return &refusal{http.StatusMethodNotAllowed, "use " + route.method + " for " + r.URL.Path}
	case r.Method == http.MethodGet:
		return route.answer(w, nil)
	}
	c, err := readCall(w, r, cmp.Or(h.MaxBodySize, DefaultMaxBodySize))
	if err != nil {
		return err
	}
	return route.answer(w, c)
}

func (h Handler) allowOrigin(header http.Header, origin string) bool {
	if len(h.AllowedOrigins) > 0 {
		header.Add("Vary", "origin")
	}
	i := slices.IndexFunc(h.AllowedOrigins, func(choice string) bool { return choice == "*" || choice == origin })
	if i >= 0 {
		header.Set("Access-Control-Allow-Origin", h.AllowedOrigins[i])
		header.Set("Access-Control-Expose-Headers", "optlet-warnings")
	}
	return i >= 0
}

func optimize(w http.ResponseWriter, c *call) error {
	var options wire.OptimizeOptions
	if err := c.decodeOptions(&options); err != nil {
		return err
	}
	result, err := optlet.Optimize(c.source, optlet.Options(options))
	switch {
	case err != nil:
		return err
	case c.wantsJSON:
		writeJSON(w, http.StatusOK, wire.Encode(&wire.OptimizeResult{Summary: wire.Summarize(result), Output: result.Output.String(), Steps: result.Steps}))
	default:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Optlet-Warnings", strconv.Itoa(len(result.Warnings)))
		_, _ = result.Output.WriteTo(w) // the client has gone
	}
	return nil
}

func inspect(w http.ResponseWriter, c *call) error {
	var options wire.InspectOptions
	if err := c.decodeOptions(&options); err != nil {
		return err
	}
	inspection, err := optlet.Inspect(c.source, optlet.InspectOptions(options))
	if err == nil {
		writeJSON(w, http.StatusOK, wire.Encode((*wire.Inspection)(inspection)))
	}
	return err
}

func verify(w http.ResponseWriter, c *call) error {
	var options wire.VerifyOptions
	if err := c.decodeOptions(&options); err != nil {
		return err
	}
	diagnostics, err := optlet.Verify(c.source, options.Dialect)
	switch {
	case len(diagnostics) > 0 && diagnostics[0].Severity == optlet.Fatal:
		return &optlet.Error{Diagnostics: diagnostics}
	case err == nil:
		writeJSON(w, http.StatusOK, wire.Encode(&wire.VerifyReply{Diagnostics: diagnostics}))
	}
	return err
}

func listPasses(w http.ResponseWriter, _ *call) error {
	var catalog struct{ Passes json.RawMessage }
	err := json.Unmarshal(wire.Encode(wire.NewCatalog()), &catalog)
	if err == nil {
		writeJSON(w, http.StatusOK, catalog.Passes)
	}
	return err
}

func writeJSON(w http.ResponseWriter, status int, text []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(text) // the client has gone
}
