package geminitool

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/genai"
)

// Accumulate adds a chunk of a stream to response, whose candidates are then for [Turn] and [Dispatch].
// It joins text, keeps each call and each thought signature in a part of its own, and keeps the finish reason.
//
// It also puts together arguments that Vertex AI streams in pieces. The SDK reads a piece
// that is null and one that is an empty string alike, so a call with either does not run.
func Accumulate(response, chunk *genai.GenerateContentResponse) {
	if chunk == nil { // The SDK yields that with an error.
		return
	}
	response.ResponseID, response.ModelVersion = cmp.Or(chunk.ResponseID, response.ResponseID), cmp.Or(chunk.ModelVersion, response.ModelVersion)
	response.CreateTime = cmp.Or(response.CreateTime, chunk.CreateTime)
	response.PromptFeedback = cmp.Or(chunk.PromptFeedback, response.PromptFeedback)
	response.UsageMetadata = cmp.Or(chunk.UsageMetadata, response.UsageMetadata)
	for _, next := range chunk.Candidates {
		if next == nil {
			continue
		}
		i, found := slices.BinarySearchFunc(response.Candidates, next.Index, func(c *genai.Candidate, index int32) int { return cmp.Compare(c.Index, index) })
		if !found {
			response.Candidates = slices.Insert(response.Candidates, i, &genai.Candidate{Index: next.Index})
		}
		accumulateCandidate(response.Candidates[i], next)
	}
}

func accumulateCandidate(c, next *genai.Candidate) {
	c.FinishReason, c.FinishMessage = cmp.Or(next.FinishReason, c.FinishReason), cmp.Or(next.FinishMessage, c.FinishMessage)
	c.GroundingMetadata = cmp.Or(next.GroundingMetadata, c.GroundingMetadata)
	c.URLContextMetadata = cmp.Or(next.URLContextMetadata, c.URLContextMetadata)
	if next.SafetyRatings != nil {
		c.SafetyRatings = next.SafetyRatings
	}
	if next.CitationMetadata != nil {
		c.CitationMetadata = cmp.Or(c.CitationMetadata, new(genai.CitationMetadata))
		c.CitationMetadata.Citations = append(c.CitationMetadata.Citations, next.CitationMetadata.Citations...)
	}
	if next.Content == nil {
		return
	}
	c.Content = cmp.Or(c.Content, &genai.Content{Role: genai.RoleModel})
	for _, part := range next.Content.Parts {
		if part != nil {
			c.Content.Parts = addPart(c.Content.Parts, *part)
		}
	}
}

func addPart(parts []*genai.Part, part genai.Part) []*genai.Part {
	last := &genai.Part{FunctionCall: new(genai.FunctionCall)} // Nothing continues this.
	if len(parts) > 0 {
		last = parts[len(parts)-1]
	}
	isUnsignedText := func(p *genai.Part) bool { return isText(p) && len(p.ThoughtSignature) == 0 }
	switch piece := part.FunctionCall; {
	case isUnsignedText(&part) && part.Text == "":
		return parts
	case isUnsignedText(&part) && isUnsignedText(last) && part.Thought == last.Thought:
		last.Text += part.Text
		return parts
	case piece == nil:
	case continues(last.FunctionCall, piece):
		addPiece(last.FunctionCall, piece)
		if len(last.ThoughtSignature) == 0 {
			last.ThoughtSignature = part.ThoughtSignature
		}
		return parts
	default:
		part.FunctionCall = new(genai.FunctionCall)
		addPiece(part.FunctionCall, piece)
	}
	return append(parts, &part)
}

func continues(call, piece *genai.FunctionCall) bool {
	agree := func(a, b string) bool { return a == "" || b == "" || a == b }
	return call != nil && isTrue(call.WillContinue) && agree(call.Name, piece.Name) && agree(call.ID, piece.ID)
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

// addPiece leaves in PartialArgs what it cannot place, which keeps the call from running.
func addPiece(call, piece *genai.FunctionCall) {
	call.ID, call.Name, call.WillContinue = cmp.Or(call.ID, piece.ID), cmp.Or(call.Name, piece.Name), piece.WillContinue
	if call.Args == nil && (piece.Args != nil || piece.PartialArgs != nil) {
		call.Args = map[string]any{}
	}
	maps.Copy(call.Args, piece.Args)
	for _, argument := range piece.PartialArgs {
		if argument == nil {
			continue
		}
		path := strings.TrimPrefix(argument.JsonPath, "$")
		if _, ok := place(call.Args, path, argument); !ok || path == "" {
			call.PartialArgs = append(call.PartialArgs, argument)
		}
	}
}

// pathStep matches the first step of a JSON Path: .name, ['name'], ["name"] or [index].
var pathStep = regexp.MustCompile(`^(?:\.([^.\[]+)|\['([^'\\]+)'\]|\["([^"\\]+)"\]|\[(\d+)\])`)

// place returns value with argument put at path in it, and whether that can be done.
func place(value any, path string, argument *genai.PartialArg) (_ any, ok bool) {
	if path == "" {
		return leaf(value, argument)
	}
	step := pathStep.FindStringSubmatch(path)
	if step == nil {
		return value, false
	}
	rest := path[len(step[0]):]
	if key := cmp.Or(step[1], step[2], step[3]); key != "" {
		if value == nil {
			value = map[string]any{}
		}
		if object, isObject := value.(map[string]any); isObject {
			object[key], ok = place(object[key], rest, argument)
		}
		return value, ok
	}
	list, isList := value.([]any)
	i, err := strconv.Atoi(step[4])
	if err != nil || i > len(list) || !isList && value != nil {
		return value, false
	}
	if i == len(list) {
		list = append(list, nil)
	}
	list[i], ok = place(list[i], rest, argument)
	return list, ok
}

func leaf(before any, argument *genai.PartialArg) (_ any, ok bool) {
	text, isString := before.(string)
	switch {
	case argument.BoolValue != nil:
		return *argument.BoolValue, true
	case argument.NumberValue != nil:
		return *argument.NumberValue, true
	case argument.NULLValue != "":
		return nil, true
	}
	return text + argument.StringValue, isString || argument.StringValue != "" || isTrue(argument.WillContinue)
}
