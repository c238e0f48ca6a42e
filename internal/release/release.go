// Package release turns a clone of this repository into a release that go get can install.
package release

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Make commits and tags the release in the clone at dir, and writes how to publish it to out.
// It prepares the commit in a temporary worktree, so that a failure leaves the clone as it was.
func Make(ctx context.Context, dir, modulePath, version string, out io.Writer) error {
	if err := errors.Join(checkPath(modulePath), checkVersion(version)); err != nil {
		return err
	}
	clone := repository(dir)
	if err := checkClone(ctx, clone); err != nil {
		return err
	}
	tags, err := tagsOf(dir, version)
	if err != nil {
		return err
	}
	if err := checkIsNext(ctx, clone, modulePath, version, tags); err != nil {
		return err
	}
	commit, err := prepare(ctx, clone, modulePath, version)
	if err != nil {
		return err
	}
	// What is left is quick, and must be done whole or undone.
	ctx = context.WithoutCancel(ctx)
	if err := adopt(ctx, clone, commit, tags); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Committed and tagged %s %s. Nothing was pushed.\n%sRun .ci/test, and then publish it with:\n\n%s\n",
		modulePath, version, hostWarning(modulePath), pushCommand(ctx, clone, tags))
	return err
}

// adapters returns the folder of each adapter's module, from the root and with slashes.
func adapters(dir string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(dir, "runtime", "adapter"))
	var folders []string
	for _, entry := range entries {
		folder := path.Join("runtime/adapter", entry.Name())
		if _, err := os.Stat(filepath.Join(dir, folder, "go.mod")); err == nil {
			folders = append(folders, folder)
		}
	}
	return folders, err
}

// tagsOf returns the root's tag, and then each adapter's.
func tagsOf(dir, version string) ([]string, error) {
	folders, err := adapters(dir)
	tags := []string{version}
	for _, folder := range folders {
		tags = append(tags, folder+"/"+version)
	}
	return tags, err
}

// prepare returns the release's commit, which no branch has yet.
func prepare(ctx context.Context, clone repository, modulePath, version string) (commit string, err error) {
	dir, err := os.MkdirTemp("", "toolgen-release-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	// Twice --force also removes a worktree that an interrupted add has left locked.
	defer func() { _, _ = clone.git(context.WithoutCancel(ctx), "worktree", "remove", "--force", "--force", dir) }()
	if _, err := clone.git(ctx, "worktree", "add", "--detach", dir, "HEAD"); err != nil {
		return "", err
	}

	if err := Rename(dir, modulePath); err != nil {
		return "", err
	}
	if err := errors.Join(requireVersion(dir, modulePath, version), publishDocs(dir, modulePath)); err != nil {
		return "", err
	}
	if _, err := run(ctx, dir, "go", "list", "-mod=readonly", "./..."); err != nil {
		return "", fmt.Errorf("the packages do not load under %s: %w", modulePath, err)
	}
	if _, err := repository(dir).git(ctx, "commit", "--all", "--message", "Release "+version, "--message", "The module is "+modulePath+"."); err != nil {
		return "", err
	}
	return repository(dir).git(ctx, "rev-parse", "HEAD")
}

// adopt tags the commit and moves the clone to it, or does neither.
func adopt(ctx context.Context, clone repository, commit string, tags []string) (err error) {
	var made []string
	defer func() {
		if err != nil && len(made) > 0 {
			_, undo := clone.git(ctx, append([]string{"tag", "--delete"}, made...)...)
			err = errors.Join(err, undo)
		}
	}()
	for _, tag := range tags {
		if _, err := clone.git(ctx, "tag", "--annotate", "--message", "Release "+tag, tag, commit); err != nil {
			return err
		}
		made = append(made, tag)
	}
	_, err = clone.git(ctx, "merge", "--ff-only", commit)
	return err
}

func pushCommand(ctx context.Context, clone repository, tags []string) string {
	remote, refs := "origin", tags
	// Git fails here if HEAD is detached, and then if the branch has no remote.
	if branch, err := clone.git(ctx, "symbolic-ref", "--short", "HEAD"); err == nil {
		refs = append([]string{branch}, tags...)
		if name, err := clone.git(ctx, "config", "branch."+branch+".remote"); err == nil && name != "." {
			remote = name
		}
	}
	return "git push --atomic " + remote + " " + strings.Join(refs, " ")
}
