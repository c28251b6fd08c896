package certificate

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/testca"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestReadTakesFilesAsPeopleWriteThem(t *testing.T) {
	ca, now := testca.New(), time.Now()
	rsaKey, ecKey := must(rsa.GenerateKey(rand.Reader, 2048)), must(ecdsa.GenerateKey(elliptic.P384(), rand.Reader))
	byRSA, ec := ca.IssueFor(rsaKey, now, time.Hour), ca.IssueFor(ecKey, now, time.Hour)
	replaced := func(old, with string) [2]string {
		return [2]string{strings.ReplaceAll(ec.PEM+ec.Chain, old, with), strings.ReplaceAll(ec.Key, old, with)}
	}
	for name, files := range map[string][2]string{
		"PKCS#8":           {ec.PEM + ec.Chain, ec.Key},
		"RSA in PKCS#8":    {byRSA.PEM + ec.Chain, byRSA.Key},
		"RSA in PKCS#1":    {byRSA.PEM + ec.Chain, testca.Encode("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(rsaKey))},
		"SEC 1":            {ec.PEM + ec.Chain, testca.Encode("EC PARAMETERS", []byte{6}) + testca.Encode("EC PRIVATE KEY", must(x509.MarshalECPrivateKey(ecKey)))},
		"CRLF":             replaced("\n", "\r\n"),
		"indented":         replaced("\n", "\n  "),
		"no line ends":     replaced("\n", ""),
		"text around":      {"\ufeffsubject=app\n" + ec.PEM + "Bag Attributes\n" + ec.Chain + "end", "\ufeff" + ec.Key + "end"},
		"reversed, a root": {ca.Root.PEM + ca.Issuer.Chain + ca.Issuer.PEM + ec.PEM, ec.Key},
		"repeats, a stray": {ec.PEM + testca.New().Issuer.PEM + ec.PEM + ec.Chain + ec.Chain, ec.Key},
		"all in both":      {ec.Key + ec.PEM + ec.Chain, ec.PEM + ec.Key},
	} {
		want := ec
		if strings.HasPrefix(name, "RSA") {
			want = byRSA
		}
		pair, err := Read([]byte(files[0]), []byte(files[1]), now)
		if err != nil || pair.Leaf != want.PEM || pair.Chain != want.Chain ||
			strings.Count(string(pair.Key), "BEGIN") != 1 {
			t.Errorf("%s: got %+v, %v", name, pair, err)
		}
		if strings.Contains(fmt.Sprintf("%+v", pair), "PRIVATE") {
			t.Errorf("%s: the key prints", name)
		}
	}
}

func TestReadSaysWhatIsWrong(t *testing.T) {
	ca, now := testca.New(), time.Now()
	good, temporary := ca.Issue(), testca.Temporary()
	old, future := ca.IssueFor(nil, now.Add(-2*time.Hour), time.Hour), ca.IssueFor(nil, now.Add(time.Hour), time.Hour)
	const encryptedByHeader = "KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n"
	for _, test := range [][3]string{
		{"", good.Key, "tls.crt is not"},
		{good.Key, good.PEM, "tls.crt is not"},
		{good.PEM + good.Chain[:200], good.Key, "certificate 2 of"},
		{good.PEM + testca.Encode("CERTIFICATE", []byte("junk")), good.Key, "certificate 2 of"},
		{good.PEM, "", "tls.key is not an"},
		{good.PEM, strings.ReplaceAll(good.Key, "PRIVATE", "ENCRYPTED PRIVATE"), "unencrypted"},
		{good.PEM + good.Chain, old.Key, "not the key"},
		{old.PEM, old.Key, "expired at"},
		{future.PEM, future.Key, "not valid before"},
		{cutShort(good.PEM) + good.Chain, good.Key, "certificate 1 of"},
		{good.PEM, strings.Replace(good.Key, "KEY-----\n", encryptedByHeader, 1), "unencrypted"},
		{temporary.PEM, temporary.Key, "temporary certificate"},
	} {
		if _, err := Read([]byte(test[0]), []byte(test[1]), now); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("got %v, want %q", err, test[2])
		}
	}
}
