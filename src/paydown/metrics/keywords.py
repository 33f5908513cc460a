"""Words that are syntax in one of the supported languages. The text metrics read all languages alike."""

_WORDS = """
abstract and as assert async await boolean break byte case catch char class const continue def default del do
double elif else enum except extends false final finally float for from if implements import in instanceof int
interface is lambda long new none not null or package pass private protected public raise return self short
static super switch synchronized this throw throws true try var void volatile while with yield
auto bool export function let namespace nullptr sizeof struct template typedef typeof undefined unsigned virtual
"""

KEYWORDS = frozenset(_WORDS.split())
