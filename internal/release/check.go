package release

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

const whyNotV2 = "from v2 on, each adapter's path would need a suffix of its own, and could not import the root's internal packages"

func checkPath(modulePath string) error {
	if err := module.CheckPath(modulePath); err != nil {
		return fmt.Errorf("%w; write one such as github.com/you/toolgen", err)
	}
	if _, major, _ := module.SplitPathVersion(modulePath); major != "" {
		return fmt.Errorf("the module path cannot end in the version %s: %s", major, whyNotV2)
	}
	for element := range strings.SplitSeq(modulePath, "/") {
		if slices.Contains([]string{"internal", "vendor", "testdata"}, element) || strings.HasPrefix(element, "_") {
			return fmt.Errorf("the module path cannot have the element %q, which the go command treats specially", element)
		}
	}
	return nil
}

// hostWarning is no error, since a module proxy of one's own can serve any path.
func hostWarning(modulePath string) string {
	host, rest, _ := strings.Cut(modulePath, "/")
	if (host == "github.com" || host == "bitbucket.org") && (strings.Count(rest, "/") != 1 || strings.HasSuffix(rest, ".git")) {
		return fmt.Sprintf("Warning: go get looks for a repository's root at %s/OWNER/NAME, with no .git, so it will not find this module there.\n", host)
	}
	return ""
}

func checkVersion(version string) error {
	switch {
	case version == "" || semver.Canonical(version) != version:
		return fmt.Errorf("%q is not a version such as v1.2.3 or v1.2.3-rc.1", version)
	case module.IsPseudoVersion(version):
		return fmt.Errorf("%s looks like a pseudo-version, so the go command would ignore its tag", version)
	case semver.Major(version) != "v0" && semver.Major(version) != "v1":
		return fmt.Errorf("cannot release %s, but only v0 and v1: %s", version, whyNotV2)
	}
	return nil
}

func checkClone(ctx context.Context, clone repository) error {
	switch prefix, err := clone.git(ctx, "rev-parse", "--show-prefix"); {
	case err != nil:
		return err
	case prefix != "":
		return errors.New("toolgen must be at the root of its git repository, and is in " + prefix)
	}
	switch changes, err := clone.git(ctx, "--no-optional-locks", "status", "--porcelain", "--untracked-files=normal"); {
	case err != nil:
		return err
	case changes != "":
		return errors.New("the working tree is not clean; commit or remove these first:\n" + changes)
	}
	for _, identity := range []string{"GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"} {
		if _, err := clone.git(ctx, "var", identity); err != nil {
			return errors.New("git does not know who you are; set user.name and user.email with git config")
		}
	}
	return nil
}

// checkIsNext allows a fix for an older release, on a branch that lacks the later ones.
func checkIsNext(ctx context.Context, clone repository, modulePath, version string, tags []string) error {
	switch taken, err := clone.git(ctx, append([]string{"tag", "--list"}, tags...)...); {
	case err != nil:
		return err
	case taken != "":
		return fmt.Errorf("the tag %s exists already", strings.Fields(taken)[0])
	}
	merged, err := clone.git(ctx, "tag", "--merged", "HEAD", "--list", "v*", "runtime/adapter/*/v*")
	if err != nil {
		return err
	}
	required, err := requiredVersions(string(clone), modulePath)
	if err != nil {
		return err
	}
	for _, tag := range append(strings.Fields(merged), required...) {
		// A tag that is no version compares as lower than any.
		if earlier := path.Base(tag); semver.Compare(version, earlier) <= 0 {
			return fmt.Errorf("%s is not higher than %s, which this branch has released", version, earlier)
		}
	}
	return nil
}

// requiredVersions tells of the last release under this path even in a clone that has no tags.
func requiredVersions(dir, modulePath string) (versions []string, err error) {
	folders, err := adapters(dir)
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		file, err := readModule(filepath.Join(dir, folder))
		if err != nil {
			return nil, err
		}
		for _, r := range file.Require {
			if r.Mod.Path == modulePath && !module.IsPseudoVersion(r.Mod.Version) {
				versions = append(versions, r.Mod.Version)
			}
		}
	}
	return versions, nil
}
