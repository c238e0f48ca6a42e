package resolve

import (
	"go/types"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
)

// codecPair converts between a type and the one that it is encoded as.
type codecPair struct {
	goType, encodedAs types.Type
	decode, encode    types.Object
}

func (r *typeResolver) addCodec(s scan.Setting) {
	decode, encode := r.lookup(s.Words[0], r.origins[s.Directive]), r.lookup(s.Words[1], r.origins[s.Directive])
	if decode == nil || encode == nil {
		return
	}
	in, out := signatureOf(decode), signatureOf(encode)
	if in.Params().Len() != 1 || in.Results().Len() != 2 || !isError(in.Results().At(1).Type()) {
		r.report.Addf(s.Words[0].Pos, diag.BadSignature, "%s cannot decode: it is a %s", decode.Name(), r.spell(decode.Type())).
			Hintf("name a func(W) (T, error) first, then a func(T) W")
		return
	}
	pair := codecPair{in.Results().At(0).Type(), in.Params().At(0).Type(), decode, encode}
	switch {
	case out.Params().Len() != 1 || out.Results().Len() != 1 ||
		!types.Identical(out.Params().At(0).Type(), pair.goType) || !types.Identical(out.Results().At(0).Type(), pair.encodedAs):
		r.report.Addf(s.Words[1].Pos, diag.BadSignature, "%s is not the reverse of %s", encode.Name(), decode.Name()).
			Hintf("make it a func(%s) %s", r.spell(pair.goType), r.spell(pair.encodedAs))
	case r.codecFor(pair.goType) != nil:
		r.report.Addf(s.Pos, diag.RepeatedDirective, "%s already has a codec", r.spell(pair.goType)).Hintf("keep one")
	default:
		r.dependOn(s.File, s.Pos, "//tool:codec")
		r.codecs = append(r.codecs, pair)
	}
}

func (r *typeResolver) codecFor(t types.Type) *codecPair {
	for i := range r.codecs {
		if types.Identical(r.codecs[i].goType, t) {
			return &r.codecs[i]
		}
	}
	return nil
}

func (r *typeResolver) throughCodec(pair *codecPair, u use) *model.Type {
	if r.isExpanding(pair.goType) {
		return r.unsupported(pair.goType, "has a codec that leads back to itself", "have it encoded as another type, or put the recursion inside a struct")
	}
	defer r.expand(pair.goType)()
	defer r.setInMessage(false)()
	t := &model.Type{Kind: model.Codec, Decode: pair.decode, Encode: pair.encode, Elem: r.typeOf(pair.encodedAs, u)}
	r.checkConverted(t, pair, u)
	return t
}
