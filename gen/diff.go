package gen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/compat"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/provider"
)

// declaration is a tool or a //tool:schema type, for finding the place of a change.
type declaration struct {
	pos           token.Position
	home          *types.Package
	input, output *model.Type
	hasScopes     bool
}

// declarations returns them by their names in a lock file.
func (p *project) declarations() map[string]declaration {
	all := map[string]declaration{}
	for _, u := range p.packages {
		for _, t := range u.Tools {
			all[t.Name] = declaration{t.Pos, u.Types, t.Args, t.Result, len(t.Scopes) > 0}
		}
		for _, s := range u.Schemas {
			all[lock.SchemaPrefix+s.Name] = declaration{s.Pos, u.Types, s.Decoded, nil, false}
		}
	}
	return all
}

// compare reports each change since the saved file, at the Go declaration that made it.
func (p *project) compare(baseFile string, saved []byte) error {
	base, err := compat.Parse(saved)
	if err != nil {
		return fmt.Errorf("%s: %w", baseFile, err)
	}
	// The tools of a package with mistakes would look removed.
	if p.report.Errors() > 0 || !p.isOneSet() || base.Locked && !p.schemasAreDistinct() {
		return nil
	}
	save, undo, again := p.mcpFile, "undo the change, or give the new form another name", "save the schema again"
	if base.Locked {
		save = func() ([]byte, error) { return writeLock(lock.ToCompare(p.models(), base.Version)) }
		undo, again = "undo the change", "save the lock file again"
	}
	// Read back like the base, so that the two differ only where the tools do.
	data, err := save()
	if err != nil {
		return err
	}
	current, err := compat.Parse(data)
	if err != nil {
		return err
	}
	declared, aliases := p.declarations(), p.aliases()
	renames := lock.RenamesSince(base.Entries, func(name string) string {
		if d, ok := declared[cmp.Or(aliases[name], name)]; ok {
			return d.home.Path()
		}
		return ""
	})
	for i, t := range current.Tools {
		home := declared[t.Name].home
		current.Tools[i].Same = func(before, after string) bool { return renames.Same(home, before, after) }
		current.Tools[i].Gone = func(name string) bool { return lock.Gone(home, name) }
		if !base.Locked {
			current.Tools[i].HasEnumFrom = func(path []string) bool { return hasEnumFrom(declared[t.Name].input, path) }
			current.Tools[i].HasScopes = declared[t.Name].hasScopes
		}
	}
	for _, change := range compat.Compare(base.Tools, current.Tools, aliases) {
		pos, message, remedy := startOf(baseFile), change.Message, "bring it back"
		if !strings.HasPrefix(change.Tool, lock.SchemaPrefix) {
			remedy += ", or name it in the //tool:alias of its successor"
		}
		if d, ok := declared[change.Tool]; ok {
			root, path := d.input, change.Path
			if change.Output {
				root = d.output
			}
			if change.Output && !base.Locked {
				path = structured.FormOf(p.byName[change.Tool].OutputSchema).Path(path)
			}
			pos, message, remedy = locate(root, path, d.pos), change.Tool+": "+message, undo
		}
		if !base.Locked && !change.Output && len(change.Path) == 1 && strings.HasSuffix(message, ": property removed") {
			remedy = "if AddProperty adds it, give diff the served list in place of the packages; otherwise " + remedy
		}
		if change.Breaking {
			p.report.Addf(pos, diag.BreakingChange, "%s", message).Hintf("%s; if the break is meant, %s", remedy, again)
		} else {
			p.report.Addf(pos, diag.CompatibleChange, "%s", message)
		}
	}
	return nil
}

// aliases maps the tools' former names to their current ones.
func (p *project) aliases() map[string]string {
	aliases := map[string]string{}
	for _, t := range p.tools {
		for _, alias := range t.Aliases {
			aliases[alias] = t.Name
		}
	}
	return aliases
}

func (p *project) mcpFile() ([]byte, error) {
	definitions, err := provider.Definitions(provider.MCP, p.definitions())
	if err != nil {
		return nil, err
	}
	return json.Marshal(append([]json.RawMessage{}, definitions...))
}

// lockFile is for a project without mistakes.
func (p *project) lockFile() ([]byte, error) { return writeLock(lock.Entries(p.models())) }

func writeLock(entries []lock.Entry, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return lock.Write(entries)
}

// hasEnumFrom reports whether the property that a path of names leads to holds a string with that directive.
func hasEnumFrom(t *model.Type, path []string) bool {
	for _, name := range path {
		field := propertyOf(t, name, map[*model.Def]bool{})
		if field == nil {
			return false
		}
		t = field.Type
	}
	return t.Contains(func(inner *model.Type) bool { return inner.Rules.EnumFrom != nil })
}

// schemasAreDistinct reports the names of //tool:schema types that two packages both use, and whether there are none.
func (p *project) schemasAreDistinct() bool {
	before, owners := p.report.Errors(), map[string]*model.Package{}
	for _, u := range p.packages {
		for _, s := range u.Schemas {
			if owner := owners[s.Name]; owner != nil {
				p.report.Addf(s.Pos, diag.DuplicateName, "the schema name %s is also used in %s", s.Name, owner.Types.Path()).
					Hintf("rename one, or keep a lock file for each package")
			}
			owners[s.Name] = u.Package
		}
	}
	return p.report.Errors() == before
}
