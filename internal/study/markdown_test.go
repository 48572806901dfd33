package study

import (
	"strings"
	"testing"
)

func TestMarkdown(t *testing.T) {
	const ship, clip = "media/8f8cbb7dcf46e0bc7d53265749a6c17d.png", "media/0cab1c9617404faf2b24e221e189ca59.mp4"
	for _, tt := range []struct{ name, markdown, want string }{
		{"a tag stays text", "Press <Space> *now*.", "<p>Press &lt;Space&gt; <em>now</em>.</p>"},
		{"so does a block", "<script>\ngo()\n</script>", "<p>&lt;script&gt;\ngo()\n&lt;/script&gt;</p>"},
		{"and a comment", "<!-- a -->", "<p>&lt;!-- a --&gt;</p>"},
		{"table", "| Key |\n|--:|\n| W |", `<td align="right">W</td>`},
		{"link", "[more](https://example.org)", `<a href="https://example.org" target="_blank" rel="noopener noreferrer">more</a>`},
		{"image beside the page", "![Ship](<the ship.PNG>)", `<img src="` + ship + `" alt="Ship">`},
		{"escaped name", "![](the%20ship.PNG)", ship},
		{"image by reference", "![][s]\n\n[s]: ./the%20ship.PNG", ship},
		{"Windows path", `![](..\video\clip.mp4)`, clip},
		{"video", `![A "turn"](../video/clip.mp4)`, `<video controls src="` + clip + `" aria-label="A &#34;turn&#34;"></video>`},
		{"code is not fetched", "`![](none.png)`", "<code>![](none.png)</code>"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := mustLoad(t, minimal("{file: pages/a.md}"), "pages/a.md", tt.markdown, "pages/the ship.PNG", "png", "video/clip.mp4", "video")
			html := s.Conditions[0].Orders[0][0].Instructions[0].HTML
			if !strings.Contains(html, tt.want) {
				t.Errorf("HTML = %q, want it to hold %q", html, tt.want)
			}
			for _, url := range []string{ship, clip} {
				if shown, frozen := strings.Contains(html, url), s.Media[strings.TrimPrefix(url, "media/")] != nil; shown != frozen {
					t.Errorf("%s: shown = %v, but frozen = %v", url, shown, frozen)
				}
			}
		})
	}
}
