// Package issues makes a tool of one of go-github's methods.
//
//tool:tags url
//tool:field github.IssueListByRepoOptions.State enum open closed all
//tool:field github.IssueListByRepoOptions.Milestone omit
//tool:field github.ListOptions.PerPage maximum 100
//tool:field github.ListOptions.PerPage default 30
package issues

import (
	"context"

	"github.com/google/go-github/github"
)

// Issues is the part of *github.IssuesService that a model may call.
type Issues interface {
	// Lists the issues and pull requests of a repository.
	//
	//tool:name list_issues
	//tool:readOnly
	//tool:param owner The user or organization that owns it.
	//tool:param repo The repository's name.
	//tool:param options Which to list.
	//tool:resultFields number title state user.login
	ListByRepo(ctx context.Context, owner, repo string, options *github.IssueListByRepoOptions) ([]*github.Issue, *github.Response, error)
}
