// Package card draws the pictures by which an inbox is shared.
package card

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The size that link previews expect.
const (
	width, height = 1200, 630
	margin        = 88
	smallestText  = 24
)

var (
	accent = image.NewUniform(color.RGBA{0x4f, 0x46, 0xe5, 0xff})
	ink    = image.NewUniform(color.RGBA{0x1b, 0x1c, 0x22, 0xff})
	muted  = image.NewUniform(color.RGBA{0x5c, 0x5f, 0x6d, 0xff})

	bold    = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })
	regular = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(goregular.TTF) })

	encoder = png.Encoder{CompressionLevel: png.BestSpeed}
)

// Card is a picture of a few texts. Characters that its fonts lack, such as
// emoji, are left out, and a text that is too long is cut short.
type Card struct{ Heading, Title, Body, Footer string }

// WritePNG draws the card.
func (c Card) WritePNG(w io.Writer) error {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, accent, image.Point{}, draw.Src)
	draw.Draw(img, img.Rect.Inset(32), image.White, image.Point{}, draw.Src)
	titleEnd := 510
	if c.Body != "" {
		titleEnd = 310
	}
	y := 72
	for _, box := range []textBox{
		{c.Heading, bold, accent, 30, 0, 124},
		{c.Title, bold, ink, 64, 20, titleEnd},
		{c.Body, regular, ink, 38, 20, 510},
	} {
		var err error
		if y, err = box.draw(img, y); err != nil {
			return err
		}
	}
	if _, err := (textBox{c.Footer, regular, muted, 28, 0, 575}).draw(img, 526); err != nil {
		return err
	}
	return encoder.Encode(w, img)
}

type textBox struct {
	text              string
	font              func() (*opentype.Font, error)
	color             image.Image
	size, gap, bottom int
}

// draw sets the text below y in the largest size that fits, and returns where it ends.
func (b textBox) draw(img draw.Image, y int) (int, error) {
	typeface, err := b.font()
	if err != nil {
		return 0, err
	}
	text := strings.Map(func(r rune) rune {
		if glyph, _ := typeface.GlyphIndex(nil, r); glyph == 0 && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, b.text)
	y += b.gap
	for size := b.size; ; size = size * 7 / 8 {
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
		if err != nil {
			return 0, err
		}
		lines, leading := wrap(face, text), size*13/10
		if room := max(1, (b.bottom-y)/leading); len(lines) > room {
			if size > smallestText {
				continue
			}
			lines = lines[:room]
			lines[room-1] += "…"
		}
		for _, line := range lines {
			(&font.Drawer{Dst: img, Src: b.color, Face: face, Dot: fixed.P(margin, y+size)}).DrawString(line)
			y += leading
		}
		return y, nil
	}
}

// wrap breaks lines between words, or inside a word that is wider than a line.
func wrap(face font.Face, text string) (lines []string) {
	rest := []rune(strings.Join(strings.Fields(text), " "))
	for len(rest) > 0 {
		end, space, used := 0, 0, fixed.Int26_6(0)
		for ; end < len(rest); end++ {
			if rest[end] == ' ' {
				space = end
			}
			advance, _ := face.GlyphAdvance(rest[end])
			if used += advance; used > fixed.I(width-2*margin) {
				break
			}
		}
		if end < len(rest) && space > 0 {
			end = space + 1
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
	}
	return lines
}
