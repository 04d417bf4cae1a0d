// Matrix products with WebAssembly's 128-bit vectors. After a change, run `python -m lclib.product.compiling`.
//
// Each entry of C = A B is summed in the order k = 0, 1, 2, ..., as NumPy's own loop sums it, so the two agree to the
// last bit. The speed comes from summing a tile of entries at once, in registers.

#define EXPORTED __attribute__((visibility("default")))
#define APART __attribute__((noinline))  // browsers optimise a busy function only between its calls
#define UNROLLED _Pragma("clang loop unroll(full)")

template <class T> using Vector __attribute__((vector_size(16), aligned(1))) = T;
template <class T> constexpr int LANES = 16 / sizeof(T);

// B is copied in blocks of DEPTH rows and WIDTH vectors: 128 kB, which stays in the cache.
constexpr int DEPTH = 256, WIDTH = 32;

static int min(int a, int b) { return a < b ? a : b; }

// A view of a matrix, whose steps are in bytes.
template <class T> struct Matrix {
  char *start;
  int down, across;

  T &operator()(int i, int j) const { return *(T *)(start + i * down + j * across); }
  Matrix from(int i, int j) const { return {(char *)&(*this)(i, j), down, across}; }
  Matrix transposed() const { return {start, across, down}; }

  // Row i from column j on, as a vector. Beyond the matrix's n columns it holds zeros.
  Vector<T> read(int i, int j, int n) const {
    if (across == sizeof(T) && j + LANES<T> <= n) return *(Vector<T> *)&(*this)(i, j);
    Vector<T> v = {};
    UNROLLED for (int lane = 0; lane < LANES<T>; lane++) if (j + lane < n) v[lane] = (*this)(i, j + lane);
    return v;
  }

  void write(int i, int j, int n, Vector<T> v) const {
    if (across == sizeof(T) && j + LANES<T> <= n) *(Vector<T> *)&(*this)(i, j) = v;
    else UNROLLED for (int lane = 0; lane < LANES<T>; lane++) if (j + lane < n) (*this)(i, j + lane) = v[lane];
  }
};

// One tile of C, which has n columns from there on: ROWS rows of A times a strip of B that is VECTORS wide.
// `strip(k, v)` gives vector v of the strip's row k.
template <int ROWS, int VECTORS, class T>
static void tile(Matrix<T> A, auto strip, Matrix<T> C, int depth, int n, bool begun) {
  Vector<T> sums[ROWS][VECTORS] = {};
  if (begun)
    UNROLLED for (int i = 0; i < ROWS; i++)
      UNROLLED for (int v = 0; v < VECTORS; v++) sums[i][v] = C.read(i, v * LANES<T>, n);

  for (int k = 0; k < depth; k++)
    UNROLLED for (int i = 0; i < ROWS; i++)
      UNROLLED for (int v = 0; v < VECTORS; v++) sums[i][v] += A(i, k) * strip(k, v);

  UNROLLED for (int i = 0; i < ROWS; i++)
    UNROLLED for (int v = 0; v < VECTORS; v++) C.write(i, v * LANES<T>, n, sums[i][v]);
}

// Copy B as strips that are two vectors wide, in the order that tiles read them. The last may be one wide.
template <class T> APART static void pack(Matrix<T> B, Vector<T> *block, int depth, int n) {
  for (int j = 0; j < n; j += 2 * LANES<T>)
    for (int k = 0; k < depth; k++) {
      *block++ = B.read(k, j, n);
      if (j + LANES<T> < n) *block++ = B.read(k, j + LANES<T>, n);
    }
}

// ROWS rows of A times a packed block.
template <int ROWS, class T>
APART static void band(Matrix<T> A, const Vector<T> *block, Matrix<T> C, int depth, int n, bool begun) {
  int j = 0;
  for (; j + LANES<T> < n; j += 2 * LANES<T>, block += 2 * depth)
    tile<ROWS, 2>(A, [&](int k, int v) { return block[2 * k + v]; }, C.from(0, j), depth, n - j, begun);
  if (j < n) tile<ROWS, 1>(A, [&](int k, int) { return block[k]; }, C.from(0, j), depth, n - j, begun);
}

// C = A B, where A is (M, K) and B is (K, N).
template <class T> static void by_blocks(Matrix<T> A, Matrix<T> B, Matrix<T> C, int M, int K, int N) {
  alignas(64) Vector<T> block[DEPTH * WIDTH];
  for (int j = 0; j < N; j += WIDTH * LANES<T>)
    for (int k = 0; k < K; k += DEPTH) {
      int n = min(WIDTH * LANES<T>, N - j), depth = min(DEPTH, K - k), i = 0;
      pack(B.from(k, j), block, depth, n);
      for (; i + 4 <= M; i += 4) band<4>(A.from(i, k), block, C.from(i, j), depth, n, k > 0);
      for (; i < M; i++) band<1>(A.from(i, k), block, C.from(i, j), depth, n, k > 0);
    }
}

// One row of A times some rows of B, which are read where they lie.
template <class T> APART static void row(Matrix<T> A, Matrix<T> B, Matrix<T> C, int depth, int n, bool begun) {
  constexpr int WIDE = 4 * LANES<T>;
  int j = 0;
  for (; j + WIDE <= n; j += WIDE) {
    auto strip = [&](int k, int v) { return B.from(0, j).read(k, v * LANES<T>, WIDE); };
    tile<1, 4>(A, strip, C.from(0, j), depth, WIDE, begun);
  }
  for (; j < n; j += LANES<T>)
    tile<1, 1>(A, [&](int k, int) { return B.read(k, j, n); }, C.from(0, j), depth, n - j, begun);
}

// The same product for an A with so few rows that a copy of B would not pay.
template <class T> static void by_rows(Matrix<T> A, Matrix<T> B, Matrix<T> C, int M, int K, int N) {
  int most = B.across == sizeof(T) ? 16 : K;  // either way, memory is read in a few long runs
  for (int k = 0; k < K; k += most)
    for (int i = 0; i < M; i++) row(A.from(i, k), B.from(k, 0), C.from(i, 0), min(most, K - k), N, k > 0);
}

// ---- np.matmul, and so the operator @ ----

// `sizes` has the number of matrices in the stack, and M, K and N. `steps` has the step from one A, B and C to the
// next, and then the two steps within each.
using Loop = void(char **arrays, const int *sizes, const int *steps, void *);

// Which products each way does sooner than NumPy does, as measured. NumPy keeps the small and the very thin.
static bool suits_blocks(double M, double K, double N) {
  return M >= 4 && N >= 2 && M * N >= 16 && K * N >= 16 && M * K * N >= 256;
}
static bool suits_rows(int M, int K, int N) { return K >= 4 && ((M < 4 && N >= 16) || (N == 1 && M >= 16)); }
static bool worthwhile(int M, int K, int N) { return suits_blocks(M, K, N) || suits_rows(M, K, N); }

template <class T> static void matmul(Loop *numpys, char **arrays, const int *sizes, const int *steps, void *extra) {
  int M = sizes[1], K = sizes[2], N = sizes[3];
  if (!worthwhile(M, K, N)) return numpys(arrays, sizes, steps, extra);
  for (int s = 0; s < sizes[0]; s++) {
    auto matrix = [&](int a) { return Matrix<T>{arrays[a] + s * steps[a], steps[3 + 2 * a], steps[4 + 2 * a]}; };
    Matrix<T> A = matrix(0), B = matrix(1), C = matrix(2);
    if (suits_blocks(M, K, N)) by_blocks(A, B, C, M, K, N);
    else if (N > 1) by_rows(A, B, C, M, K, N);
    else by_rows(B.transposed(), A.transposed(), C.transposed(), N, K, M);
  }
}

// ---- np.dot and ndarray.dot, which have a loop of their own ----

// The first fields of NumPy's PyArray_Descr and PyArrayObject.
struct Dtype { int references; void *type, *scalar_type; char kind, letter; };
struct Array { int references; void *type; char *data; int ndim, *shape, *strides; void *base; Dtype *dtype; int flags; };
constexpr int C_CONTIGUOUS = 1;

using Method = Array *(Array *self, Array **arguments, int count, void *keywords);
extern "C" Array *PyNumber_MatrixMultiply(Array *, Array *);

// `install` fills these in.
extern "C" {
EXPORTED void *ndarray;
EXPORTED Loop *numpys_matmul_float32, *numpys_matmul_float64;
EXPORTED Method *numpys_dot_function, *numpys_dot_method;
}

static bool floats(Array *a) { return a->type == ndarray && (a->dtype->letter == 'f' || a->dtype->letter == 'd'); }

// Whether a @ b gives the same as dot(a, b), and sooner.
static bool as_matmul(Array *a, Array *b) {
  if (!floats(a) || !floats(b) || a->ndim == 0 || b->ndim == 0 || b->ndim > 2) return false;
  if (a->ndim > 2 && !(a->flags & C_CONTIGUOUS)) return false;  // @ would lay its result out differently
  if (a->shape[a->ndim - 1] != b->shape[0]) return false;       // the error is dot's to raise
  int M = a->ndim > 1 ? a->shape[a->ndim - 2] : 1, K = b->shape[0], N = b->ndim > 1 ? b->shape[1] : 1;
  double entries = 1.0 * M * N;  // dot starts sooner than @, but spends longer on each
  return entries >= 256 || (worthwhile(M, K, N) && entries * K >= 2000);
}

// ---- What `install` gives to NumPy ----

extern "C" EXPORTED void matmul_float32(char **arrays, const int *sizes, const int *steps, void *extra) {
  matmul<float>(numpys_matmul_float32, arrays, sizes, steps, extra);
}

extern "C" EXPORTED void matmul_float64(char **arrays, const int *sizes, const int *steps, void *extra) {
  matmul<double>(numpys_matmul_float64, arrays, sizes, steps, extra);
}

extern "C" EXPORTED Array *dot_function(Array *module, Array **arguments, int count, void *keywords) {
  if (count == 2 && !keywords && as_matmul(arguments[0], arguments[1]))
    return PyNumber_MatrixMultiply(arguments[0], arguments[1]);
  return numpys_dot_function(module, arguments, count, keywords);
}

extern "C" EXPORTED Array *dot_method(Array *self, Array **arguments, int count, void *keywords) {
  if (count == 1 && !keywords && as_matmul(self, arguments[0])) return PyNumber_MatrixMultiply(self, arguments[0]);
  return numpys_dot_method(self, arguments, count, keywords);
}
