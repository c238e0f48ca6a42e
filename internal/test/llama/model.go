package llama

import (
	"fmt"
	"math"
)

// Answer is what the model says once it has been given a tool's result.
const Answer = "Done."

const width = 32

// chatTemplate is in the style of Hermes, from which the server works out how calls are written,
// and that a reply has one at most. It shows only the tools' names, which keeps a prompt short.
// After a tool's result it starts the reply with another token, which is all that the model can notice.
const chatTemplate = `{% for t in tools or [] %}{{ t.function.name }} {% endfor %}` +
	`{% for m in messages %}<|{{ m.role }}|>{{ m.content or '' }}` +
	`{% for c in (m.tool_calls or [])[:1] %}` +
	"{{ '<tool_call>\\n' }}" + `{"name": "{{ c.function.name }}", "arguments": {{ c.function.arguments | tojson }}}` + "{{ '\\n</tool_call>' }}" +
	`{% endfor %}<|stop|>{% endfor %}` +
	`{% if add_generation_prompt %}<|assistant|>{% if messages[-1].role == 'tool' %}<|informed|>{% endif %}{% endif %}`

// state is all that the model knows: what kind of token came last.
type state int

const (
	writing state = iota
	asked
	calling
	informed
)

// logits holds one for each state.
type logits [4]float32

// The kinds of token.
const (
	unknownToken uint32 = 2
	controlToken uint32 = 3
	addedToken   uint32 = 4
	byteToken    uint32 = 6
)

const never, surely = -100, 50

type token struct {
	text   string
	kind   uint32
	enters state
	logits logits
}

// vocabulary makes a model that opens a call when it is asked, and then stops as soon as it is allowed to.
// So only a grammar makes it write anything. What it writes is random, with a taste for ending a JSON value.
func vocabulary() []token {
	unsaid := logits{never, never, never, never}
	only := func(in state) logits {
		l := unsaid
		l[in] = surely
		return l
	}
	tokens := []token{
		{"<unk>", unknownToken, writing, unsaid},
		{"<s>", controlToken, writing, unsaid},
		{"<|stop|>", controlToken, writing, only(writing)},
		{"<|assistant|>", controlToken, asked, unsaid},
		{"<|informed|>", controlToken, informed, unsaid},
		{"<tool_call>", addedToken, calling, only(asked)},
		{Answer, addedToken, writing, only(informed)},
	}
	for b := range 256 {
		var logit float32
		switch {
		case b == '"':
			logit = 3
		case b == ',', b == ']', b == '}':
			logit = 1.5
		case b == ' ', b == '\n', b == '\\':
			logit = -2
		case b < ' ', b > '~':
			logit = -25
		}
		t := token{fmt.Sprintf("<0x%02X>", b), byteToken, writing, logits{logit, logit, logit, logit}}
		if b == '\n' {
			t.logits[calling] = surely // The grammar starts after it.
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// model returns a llama model whose one layer is all zeros. A token's embedding,
// which names a state, so reaches the output weights unchanged but for its scale.
func model() []byte {
	tokens := vocabulary()
	var (
		texts               = []any{ggufArray, ggufString, uint64(len(tokens))}
		kinds               = []any{ggufArray, ggufUint32, uint64(len(tokens))}
		embeddings, outputs = make([][width]float32, len(tokens)), make([][width]float32, len(tokens))
	)
	for i, t := range tokens {
		texts, kinds = append(texts, t.text), append(kinds, t.kind)
		embeddings[i][t.enters] = 1
		for s, logit := range t.logits {
			outputs[i][s] = logit / float32(math.Sqrt(width)) // The norm scales a lone 1 up by as much.
		}
	}

	var g gguf
	g.set("general.architecture", ggufString, "llama")
	g.set("llama.context_length", ggufUint32, uint32(1<<15))
	g.set("llama.embedding_length", ggufUint32, uint32(width))
	g.set("llama.feed_forward_length", ggufUint32, uint32(width))
	g.set("llama.block_count", ggufUint32, uint32(1))
	g.set("llama.attention.head_count", ggufUint32, uint32(1))
	g.set("llama.attention.layer_norm_rms_epsilon", ggufFloat32, float32(1e-6))
	g.set("tokenizer.chat_template", ggufString, chatTemplate)
	g.set("tokenizer.ggml.model", ggufString, "llama")
	g.set("tokenizer.ggml.tokens", texts...)
	g.set("tokenizer.ggml.token_type", kinds...)
	g.set("tokenizer.ggml.add_space_prefix", ggufBool, false)
	for id, role := range []string{"unknown", "bos", "eos"} {
		g.set("tokenizer.ggml."+role+"_token_id", ggufUint32, uint32(id))
	}

	g.tensor("token_embd", embeddings...)
	g.tensor("output", outputs...)
	var ones [width]float32
	for i := range ones {
		ones[i] = 1
	}
	for _, name := range []string{"output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"} {
		g.tensor(name, ones)
	}
	for _, name := range []string{"attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"} {
		g.tensor("blk.0."+name, make([][width]float32, width)...)
	}
	return g.bytes()
}
