package wire

import (
	"errors"
	"strconv"

	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"

	"github.com/optlet/optlet"
)

// Request is a type that is read from JSON.
type Request interface{ UnmarshalEasyJSON(*jlexer.Lexer) }

// Reply is a type that is written as JSON.
type Reply interface{ MarshalEasyJSON(*jwriter.Writer) }

// Decode reads a request. No text at all means the defaults. It fails with an
// *optlet.UsageError, also for a field that the request does not have.
func Decode(text []byte, request Request) error {
	if len(text) == 0 {
		return nil
	}
	lexer := jlexer.Lexer{Data: text}
	request.UnmarshalEasyJSON(&lexer)
	var problem *jlexer.LexerError
	switch err := lexer.Error(); {
	case err == nil:
		return nil
	case !errors.As(err, &problem):
		return &optlet.UsageError{Message: "bad options: the JSON ends early"}
	case problem.Reason == "unknown field":
		return &optlet.UsageError{Message: "unknown option " + strconv.Quote(problem.Data)}
	}
	return &optlet.UsageError{Message: "bad options: " + problem.Reason + " near " + strconv.Quote(string(text[max(problem.Offset-40, 0):min(problem.Offset+1, len(text))]))}
}

// Encode writes a reply. A list is never null.
func Encode(reply Reply) []byte { return Write(reply).Buffer.BuildBytes() }

// Write is Encode for a caller that has its own room for the bytes.
func Write(reply Reply) *jwriter.Writer {
	writer := &jwriter.Writer{Flags: jwriter.NilSliceAsEmpty, NoEscapeHTML: true}
	reply.MarshalEasyJSON(writer)
	return writer
}

// Fail describes an error from one of the root package's calls.
func Fail(err error) *Failure {
	failure := &Failure{Error: err.Error(), Kind: Bug}
	var invalid *optlet.Error
	var usage *optlet.UsageError
	switch {
	case errors.As(err, &invalid):
		failure.Kind, failure.Diagnostics = BadInput, invalid.Diagnostics
	case errors.As(err, &usage):
		failure.Kind = BadUsage
	}
	return failure
}

// NewCatalog lists what this build of optlet offers.
func NewCatalog() *Catalog { return &Catalog{optlet.Version, optlet.Passes(), optlet.Views()} }

// Summarize returns the part of a result that holds no IR.
func Summarize(r *optlet.Result) Summary {
	return Summary{r.Dialect, r.Pipeline, r.Functions, r.Stats, r.Warnings, r.Remarks, r.Timings, r.Printed}
}

// Link returns the reply for a result, and the text of each of its listings. A
// listing that two steps share is sent once.
func Link(result *optlet.Result) (reply *OptimizeReply, texts []string) {
	reply = &OptimizeReply{Summary: Summarize(result)}
	var last *optlet.Listing
	add := func(listing *optlet.Listing) int {
		if listing != last {
			bare := *listing
			bare.Text, last = "", listing
			reply.Listings, texts = append(reply.Listings, bare), append(texts, listing.Text)
		}
		return len(texts) - 1
	}
	for _, step := range result.Steps {
		reply.Steps = append(reply.Steps, LinkedStep{step.Index, step.Pass, step.Function, add(step.Before), add(step.After)})
	}
	return reply, texts
}
