package report

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is the wait for any one step. It is reached only when something is broken.
const patience = 2 * time.Minute

// tab is a page in a headless Chromium. A console message or a request fails its test.
type tab struct {
	testing.TB
	ctx context.Context
}

func startBrowser(tb testing.TB) *tab {
	if testing.Short() {
		tb.Skip("-short leaves the browser out")
	}
	var path string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			path = found
		}
	}
	if path == "" {
		tb.Skip("there is no chromium on PATH")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1280, 1000), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	})
	ctx, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(tb.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var mu sync.Mutex
	var faults []string
	tb.Cleanup(func() {
		closeTab()
		stopBrowser()
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			tb.Error(fault)
		}
	})
	must(tb, chromedp.Listen(ctx, func(event any) {
		if fault := faultOf(event); fault != "" {
			mu.Lock()
			defer mu.Unlock()
			faults = append(faults, fault)
		}
	}))
	return &tab{tb, ctx}
}

func faultOf(event any) string {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		return "exception: " + event.ExceptionDetails.Text + " " + event.ExceptionDetails.Exception.Description
	case *runtime.EventConsoleAPICalled:
		return "the page wrote to the console"
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			return "console: " + event.Entry.Text
		}
	case *network.EventRequestWillBeSent:
		if address := event.Request.URL; !strings.HasSuffix(address, "/report.html") && address != "data:," {
			return "request for " + address
		}
	}
	return ""
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	must(t, chromedp.Do(ctx, steps...))
}

func evaluate[T any](t *tab, expression string) T {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	must(t, err)
	return value
}

// await waits until an expression is true.
func (t *tab) await(expression string) {
	t.Helper()
	for deadline := time.Now().Add(patience); !evaluate[bool](t, "Boolean("+expression+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never true: %s", expression)
		}
	}
}

// save returns the address of a page in a new file.
func (t *tab) save(page []byte) string {
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, page, 0o600))
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// open requires that every section is drawn, and nothing is wider than the window.
func (t *tab) open(page []byte) {
	t.Helper()
	t.do(chromedp.Navigate(t.save(page)))
	t.await(`document.querySelector("h1") && [...document.querySelectorAll("section > div")].every(view => view.offsetHeight > 0)`)
	t.await(`document.documentElement.scrollWidth <= innerWidth`)
}
