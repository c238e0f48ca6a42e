package codec

// objectIndex is what makes an object's rules quick to apply.
type objectIndex struct {
	keys   []spelling // of each property, with the colon
	needed []int      // the properties that are required or have a default
}

func (o *ObjectRules) makeIndex() *objectIndex {
	index := &objectIndex{keys: make([]spelling, len(o.Properties))}
	for i, p := range o.Properties {
		index.keys[i] = newSpelling(quote(p.Name)+":", p.Name)
		index.keys[i].takesAll = p.Required && !p.Nullable && !p.ReadsNull
		if p.Required || p.Default != "" {
			index.needed = append(index.needed, i)
		}
	}
	o.index.Store(index)
	return index
}

// plainValue returns where the value after a key's colon is, given the place just past that.
// It returns 0 if it is not close by, or might mean absent.
func plainValue(data string, i int, takesAll bool) int {
	if i < 0 || i >= len(data)-len(` 0`) {
		return 0
	}
	if data[i] == ' ' {
		i++
	}
	if c := data[i]; c <= ' ' || !takesAll && (c == 'n' || c == '"' && (data[i+1] == '"' || data[i+1] == 'n')) {
		return 0
	}
	return i
}
