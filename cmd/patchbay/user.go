package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"patchbay/internal/account"
	"patchbay/internal/app"
	"patchbay/internal/workspace"
)

type userCommand struct {
	Add   userAddCommand   `cmd:"" help:"Make a verified user."`
	Reset userResetCommand `cmd:"" help:"Print a link that sets a user's password."`
	Join  userJoinCommand  `cmd:"" help:"Give a user a role in a workspace."`
}

type userAddCommand struct {
	Name          string `arg:"" help:"Username."`
	Email         string `required:"" placeholder:"ADDRESS" help:"E-mail address."`
	PasswordStdin bool   `required:"" help:"Read the password from the first line of standard input."`
	Admin         bool   `help:"Let the user run the server, and own the default workspace."`
}

func (c *userAddCommand) Run(s *shell) error {
	line, err := bufio.NewReader(s.stdin).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("read the password: %w", err)
	}
	return s.open(app.Options{}, func(a *app.App) error {
		u, err := a.Accounts.Add(s.ctx, account.Newcomer{Username: c.Name, Email: c.Email, Password: strings.TrimRight(line, "\r\n")}, c.Admin)
		if err == nil {
			_, err = fmt.Fprintf(s.stdout, "Added %s.\n", u.Username)
		}
		return err
	})
}

// forUser is embedded by the commands that act on one user.
type forUser struct {
	Name string `arg:"" help:"Username or e-mail address."`
}

// print prints the line that fn makes for the user.
func (c forUser) print(s *shell, fn func(*app.App, *account.User) (string, error)) error {
	return s.open(app.Options{Existing: true}, func(a *app.App) error {
		u, err := account.Find(a.DB.Read(s.ctx), c.Name)
		if err != nil {
			return fmt.Errorf("user %q: %w", c.Name, err)
		}
		line, err := fn(a, u)
		if err == nil {
			_, err = fmt.Fprintln(s.stdout, line)
		}
		return err
	})
}

type userResetCommand struct{ forUser }

func (c *userResetCommand) Run(s *shell) error {
	return c.print(s, func(a *app.App, u *account.User) (string, error) { return a.Accounts.ResetLink(s.ctx, u.ID) })
}

type userJoinCommand struct {
	forUser
	inWorkspace

	Role workspace.Role `default:"owner" enum:"viewer,editor,owner" help:"One of viewer, editor, owner."`
}

func (c *userJoinCommand) Run(s *shell) error {
	return c.print(s, func(a *app.App, u *account.User) (string, error) {
		return fmt.Sprintf("%s is now %s of %s.", u.Username, c.Role, c.Workspace), a.Workspaces.Admit(s.ctx, c.Workspace, u.ID, c.Role)
	})
}

type tokenCommand struct {
	Create tokenCreateCommand `cmd:"" help:"Print a new API token for a user."`
}

type tokenCreateCommand struct{ forUser }

func (c *tokenCreateCommand) Run(s *shell) error {
	return c.print(s, func(a *app.App, u *account.User) (string, error) {
		return a.Accounts.CreateToken(s.ctx, u.ID, "patchbay token create")
	})
}
