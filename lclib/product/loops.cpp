// Matrix products with WebAssembly's 128-bit vectors. After a change, run `python -m lclib.product.compiling`.
//
// Each entry of C = A B is summed in the order k = 0, 1, 2, ..., as NumPy's own loop sums it, so the two agree to the
// last bit. The speed comes from summing a tile of entries at once, in registers.

#define EXPORTED extern "C" __attribute__((visibility("default")))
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
template <int ROWS, int VECTORS, class T>
static void tile(Matrix<T> A, const Vector<T> *strip, Matrix<T> C, int depth, int n, bool begun) {
  Vector<T> sums[ROWS][VECTORS] = {};
  if (begun)
    UNROLLED for (int i = 0; i < ROWS; i++)
      UNROLLED for (int v = 0; v < VECTORS; v++) sums[i][v] = C.read(i, v * LANES<T>, n);

  for (int k = 0; k < depth; k++, strip += VECTORS)
    UNROLLED for (int i = 0; i < ROWS; i++)
      UNROLLED for (int v = 0; v < VECTORS; v++) sums[i][v] += A(i, k) * strip[v];

  UNROLLED for (int i = 0; i < ROWS; i++)
    UNROLLED for (int v = 0; v < VECTORS; v++) C.write(i, v * LANES<T>, n, sums[i][v]);
}

// Copy B as strips that are two vectors wide, in the order that tiles read them. The last may be one wide.
template <class T> static void pack(Matrix<T> B, Vector<T> *block, int depth, int n) {
  for (int j = 0; j < n; j += 2 * LANES<T>)
    for (int k = 0; k < depth; k++) {
      *block++ = B.read(k, j, n);
      if (j + LANES<T> < n) *block++ = B.read(k, j + LANES<T>, n);
    }
}

// ROWS rows of A times a packed block.
template <int ROWS, class T>
static void band(Matrix<T> A, const Vector<T> *block, Matrix<T> C, int depth, int n, bool begun) {
  int j = 0;
  for (; j + LANES<T> < n; j += 2 * LANES<T>, block += 2 * depth)
    tile<ROWS, 2>(A, block, C.from(0, j), depth, n - j, begun);
  if (j < n) tile<ROWS, 1>(A, block, C.from(0, j), depth, n - j, begun);
}

// C = A B, where A is (M, K) and B is (K, N).
template <class T> static void multiply(Matrix<T> A, Matrix<T> B, Matrix<T> C, int M, int K, int N) {
  alignas(64) Vector<T> block[DEPTH * WIDTH];
  for (int j = 0; j < N; j += WIDTH * LANES<T>)
    for (int k = 0; k < K; k += DEPTH) {
      int n = min(WIDTH * LANES<T>, N - j), depth = min(DEPTH, K - k), i = 0;
      pack(B.from(k, j), block, depth, n);
      for (; i + 4 <= M; i += 4) band<4>(A.from(i, k), block, C.from(i, j), depth, n, k > 0);
      for (; i < M; i++) band<1>(A.from(i, k), block, C.from(i, j), depth, n, k > 0);
    }
}

// ---- np.matmul, and so the operator @ ----

// `sizes` has the number of matrices in the stack, and M, K and N. `steps` has the step from one A, B and C to the
// next, and then the two steps within each.
using Loop = void(char **arrays, const int *sizes, const int *steps, void *);

static bool worthwhile(int M, int K, int N) { return K > 0 && (M >= 4 || N >= 4) && 1.0 * M * K * N >= 64; }

template <class T> static void matmul(Loop *numpys, char **arrays, const int *sizes, const int *steps, void *extra) {
  int M = sizes[1], K = sizes[2], N = sizes[3];
  if (!worthwhile(M, K, N)) return numpys(arrays, sizes, steps, extra);
  for (int s = 0; s < sizes[0]; s++) {
    auto matrix = [&](int a) { return Matrix<T>{arrays[a] + s * steps[a], steps[3 + 2 * a], steps[4 + 2 * a]}; };
    multiply(matrix(0), matrix(1), matrix(2), M, K, N);
  }
}

// ---- np.dot and ndarray.dot, which have a loop of their own ----

// The first fields of NumPy's PyArray_Descr and PyArrayObject.
struct Dtype { int references; void *type, *scalar_type; char kind, letter; };
struct Array { int references; void *type; char *data; int ndim, *shape, *strides; void *base; Dtype *dtype; };

using Method = Array *(Array *self, Array **arguments, int count, void *keywords);
extern "C" Array *PyNumber_MatrixMultiply(Array *, Array *);

// `install` fills these in.
extern "C" {
__attribute__((visibility("default"))) void *ndarray;
__attribute__((visibility("default"))) Loop *numpys_matmul_float32, *numpys_matmul_float64;
__attribute__((visibility("default"))) Method *numpys_dot_function, *numpys_dot_method;
}

static bool plain(Array *a) {
  return a->type == ndarray && (a->ndim == 1 || a->ndim == 2) && (a->dtype->letter == 'f' || a->dtype->letter == 'd');
}

// Whether a @ b gives the same as dot(a, b), and sooner. Shapes that do not fit are left to get dot's own error.
static bool as_matmul(Array *a, Array *b) {
  if (!plain(a) || !plain(b) || a->shape[a->ndim - 1] != b->shape[0]) return false;
  int M = a->ndim == 2 ? a->shape[0] : 1, K = b->shape[0], N = b->ndim == 2 ? b->shape[1] : 1;
  return worthwhile(M, K, N) && 1.0 * M * K * N >= 2000;  // a ufunc takes longer to start
}

// ---- What `install` gives to NumPy ----

EXPORTED void matmul_float32(char **arrays, const int *sizes, const int *steps, void *extra) {
  matmul<float>(numpys_matmul_float32, arrays, sizes, steps, extra);
}

EXPORTED void matmul_float64(char **arrays, const int *sizes, const int *steps, void *extra) {
  matmul<double>(numpys_matmul_float64, arrays, sizes, steps, extra);
}

EXPORTED Array *dot_function(Array *module, Array **arguments, int count, void *keywords) {
  if (count == 2 && !keywords && as_matmul(arguments[0], arguments[1]))
    return PyNumber_MatrixMultiply(arguments[0], arguments[1]);
  return numpys_dot_function(module, arguments, count, keywords);
}

EXPORTED Array *dot_method(Array *self, Array **arguments, int count, void *keywords) {
  if (count == 1 && !keywords && as_matmul(self, arguments[0])) return PyNumber_MatrixMultiply(self, arguments[0]);
  return numpys_dot_method(self, arguments, count, keywords);
}
