package card

import (
	"image"
	"image/draw"
	"io"

	"github.com/boombuler/barcode"
	"github.com/boombuler/barcode/qr"
)

const (
	modulePixels = 16
	// quietZone is the blank border that scanners need.
	quietZone = 4 * modulePixels
)

// WriteQR draws a link as a QR code, in PNG.
func WriteQR(w io.Writer, link string) error {
	code, err := qr.Encode(link, qr.M, qr.Auto)
	if err != nil {
		return err
	}
	side := code.Bounds().Dx() * modulePixels
	if code, err = barcode.Scale(code, side, side); err != nil {
		return err
	}
	img := image.NewGray(image.Rect(0, 0, side+2*quietZone, side+2*quietZone))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(img, img.Rect.Inset(quietZone), code, image.Point{}, draw.Src)
	return encoder.Encode(w, img)
}
