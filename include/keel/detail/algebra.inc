// The algebra of the types in keel/math.h, for whatever `Number` means in the enclosing namespace.
// It has no include guard: each vector target compiles it again for its own lanes.

template <Number T>
KEEL_INLINE Vector3<T> operator+(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <Number T>
KEEL_INLINE Vector3<T> operator-(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <Number T>
KEEL_INLINE Vector3<T> operator-(const Vector3<T>& a) {
  return {-a.x, -a.y, -a.z};
}
template <Number T>
KEEL_INLINE Vector3<T> operator*(const Vector3<T>& a, std::type_identity_t<T> k) {
  return {a.x * k, a.y * k, a.z * k};
}
template <Number T>
KEEL_INLINE Vector3<T> operator*(std::type_identity_t<T> k, const Vector3<T>& a) {
  return a * k;
}
template <Number T>
KEEL_INLINE Vector3<T> operator/(const Vector3<T>& a, std::type_identity_t<T> k) {
  return {a.x / k, a.y / k, a.z / k};
}
template <Number T>
KEEL_INLINE Vector3<T>& operator+=(Vector3<T>& a, const Vector3<T>& b) {
  return a = a + b;
}
template <Number T>
KEEL_INLINE Vector3<T>& operator-=(Vector3<T>& a, const Vector3<T>& b) {
  return a = a - b;
}
template <Number T>
KEEL_INLINE T dot(const Vector3<T>& a, const Vector3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <Number T>
KEEL_INLINE Vector3<T> cross(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <Number T>
KEEL_INLINE T length(const Vector3<T>& a) {
  return square_root(dot(a, a));
}
template <Number T>
KEEL_INLINE Vector3<T> normalized(const Vector3<T>& a) {
  return a * (T(1.0f) / length(a));
}

/// The rotation b, then a.
template <Number T>
KEEL_INLINE Quaternion<T> operator*(const Quaternion<T>& a, const Quaternion<T>& b) {
  return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
          (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
          (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
          (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}
template <Number T>
KEEL_INLINE Quaternion<T> inverse(const Quaternion<T>& q) {
  return {-q.x, -q.y, -q.z, q.w};
}
template <Number T>
KEEL_INLINE T dot(const Quaternion<T>& a, const Quaternion<T>& b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}
template <Number T>
KEEL_INLINE Quaternion<T> normalized(const Quaternion<T>& q) {
  const T k = T(1.0f) / square_root(dot(q, q));
  return {q.x * k, q.y * k, q.z * k, q.w * k};
}
template <Number T>
KEEL_INLINE Vector3<T> rotate(const Quaternion<T>& q, const Vector3<T>& v) {
  const Vector3<T> axis{q.x, q.y, q.z};
  const Vector3<T> twice = cross(axis + axis, v);
  return v + (twice * q.w + cross(axis, twice));
}
/// `q` turned further by a small rotation vector, given in the outer frame.
template <Number T>
KEEL_INLINE Quaternion<T> nudged(const Quaternion<T>& q, const Vector3<T>& turn) {
  const Vector3<T> half = turn * T(0.5f);
  return normalized(Quaternion<T>{half.x, half.y, half.z, T(1.0f)} * q);
}
template <Number T>
KEEL_INLINE Matrix3<T> to_matrix(const Quaternion<T>& q) {
  const T x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z, one(1.0f);
  const T xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
  const T wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
  return {{one - (yy + zz), xy + wz, xz - wy},
          {xy - wz, one - (xx + zz), yz + wx},
          {xz + wy, yz - wx, one - (xx + yy)}};
}

template <Number T>
KEEL_INLINE Vector3<T> operator*(const Matrix3<T>& m, const Vector3<T>& v) {
  return m.x * v.x + m.y * v.y + m.z * v.z;
}
template <Number T>
KEEL_INLINE Matrix3<T> operator*(const Matrix3<T>& a, const Matrix3<T>& b) {
  return {a * b.x, a * b.y, a * b.z};
}
template <Number T>
KEEL_INLINE Matrix3<T> operator+(const Matrix3<T>& a, const Matrix3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <Number T>
KEEL_INLINE Matrix3<T> operator*(const Matrix3<T>& m, std::type_identity_t<T> k) {
  return {m.x * k, m.y * k, m.z * k};
}
template <Number T>
KEEL_INLINE Matrix3<T> transposed(const Matrix3<T>& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

template <Number T>
KEEL_INLINE Symmetric3<T> operator+(const Symmetric3<T>& a, const Symmetric3<T>& b) {
  return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}
template <Number T>
KEEL_INLINE Symmetric3<T> operator*(const Symmetric3<T>& s, std::type_identity_t<T> k) {
  return {s.xx * k, s.yy * k, s.zz * k, s.xy * k, s.xz * k, s.yz * k};
}
template <Number T>
KEEL_INLINE Matrix3<T> to_matrix(const Symmetric3<T>& s) {
  return {{s.xx, s.xy, s.xz}, {s.xy, s.yy, s.yz}, {s.xz, s.yz, s.zz}};
}
template <Number T>
KEEL_INLINE Vector3<T> operator*(const Symmetric3<T>& s, const Vector3<T>& v) {
  return to_matrix(s) * v;
}
/// Of a positive definite matrix. Scaled by its trace first, so that no size of body overflows.
template <Number T>
KEEL_INLINE Symmetric3<T> inverse(const Symmetric3<T>& m) {
  const T scale = T(1.0f) / (m.xx + m.yy + m.zz);
  const Symmetric3<T> s = m * scale;
  const Symmetric3<T> cofactors{s.yy * s.zz - s.yz * s.yz, s.xx * s.zz - s.xz * s.xz,
                                s.xx * s.yy - s.xy * s.xy, s.xz * s.yz - s.xy * s.zz,
                                s.xy * s.yz - s.xz * s.yy, s.xy * s.xz - s.xx * s.yz};
  return cofactors * (scale / (s.xx * cofactors.xx + s.xy * cofactors.xy + s.xz * cofactors.xz));
}
/// r s rᵀ: a tensor seen from the outer frame.
template <Number T>
KEEL_INLINE Symmetric3<T> rotate(const Matrix3<T>& r, const Symmetric3<T>& s) {
  const Matrix3<T> rows = transposed(r);
  const Matrix3<T> m = to_matrix(s) * rows;
  return {dot(rows.x, m.x), dot(rows.y, m.y), dot(rows.z, m.z),
          dot(rows.x, m.y), dot(rows.x, m.z), dot(rows.y, m.z)};
}
/// The inertia of a unit mass at `r`, about the origin.
template <Number T>
KEEL_INLINE Symmetric3<T> point_inertia(const Vector3<T>& r) {
  const T xx = r.x * r.x, yy = r.y * r.y, zz = r.z * r.z;
  return {yy + zz, xx + zz, xx + yy, -(r.x * r.y), -(r.x * r.z), -(r.y * r.z)};
}

template <Number T>
KEEL_INLINE Vector6<T> operator+(const Vector6<T>& a, const Vector6<T>& b) {
  return {a.linear + b.linear, a.angular + b.angular};
}
template <Number T>
KEEL_INLINE Vector6<T> operator-(const Vector6<T>& a, const Vector6<T>& b) {
  return {a.linear - b.linear, a.angular - b.angular};
}
template <Number T>
KEEL_INLINE Vector6<T> operator*(const Vector6<T>& a, std::type_identity_t<T> k) {
  return {a.linear * k, a.angular * k};
}
template <Number T>
KEEL_INLINE Vector6<T> operator*(const Matrix3<T>& r, const Vector6<T>& a) {
  return {r * a.linear, r * a.angular};
}
template <Number T>
KEEL_INLINE T dot(const Vector6<T>& a, const Vector6<T>& b) {
  return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

/// Force from velocity.
template <Number T>
KEEL_INLINE Symmetric3<T> linear_block(const Symmetric6<T>& s) {
  return {s(0, 0), s(1, 1), s(2, 2), s(0, 1), s(0, 2), s(1, 2)};
}
/// Torque from spin.
template <Number T>
KEEL_INLINE Symmetric3<T> angular_block(const Symmetric6<T>& s) {
  return {s(3, 3), s(4, 4), s(5, 5), s(3, 4), s(3, 5), s(4, 5)};
}
/// Torque from velocity.
template <Number T>
KEEL_INLINE Matrix3<T> coupling_block(const Symmetric6<T>& s) {
  return {{s(3, 0), s(4, 0), s(5, 0)}, {s(3, 1), s(4, 1), s(5, 1)}, {s(3, 2), s(4, 2), s(5, 2)}};
}
template <Number T>
KEEL_INLINE Symmetric6<T> from_blocks(const Symmetric3<T>& l, const Matrix3<T>& c,
                                      const Symmetric3<T>& a) {
  return {{l.xx,                             //
           l.xy,  l.yy,                      //
           l.xz,  l.yz,  l.zz,               //
           c.x.x, c.y.x, c.z.x, a.xx,        //
           c.x.y, c.y.y, c.z.y, a.xy, a.yy,  //
           c.x.z, c.y.z, c.z.z, a.xz, a.yz, a.zz}};
}
// These two go by blocks because a loop would keep all 21 entries out of the registers.
template <Number T>
KEEL_INLINE Symmetric6<T> operator+(const Symmetric6<T>& a, const Symmetric6<T>& b) {
  return from_blocks(linear_block(a) + linear_block(b), coupling_block(a) + coupling_block(b),
                     angular_block(a) + angular_block(b));
}
template <Number T>
KEEL_INLINE Symmetric6<T> operator*(const Symmetric6<T>& s, std::type_identity_t<T> k) {
  return from_blocks(linear_block(s) * k, coupling_block(s) * k, angular_block(s) * k);
}
template <Number T>
KEEL_INLINE Vector6<T> operator*(const Symmetric6<T>& s, const Vector6<T>& v) {
  const Matrix3<T> coupling = coupling_block(s);
  return {linear_block(s) * v.linear + transposed(coupling) * v.angular,
          coupling * v.linear + angular_block(s) * v.angular};
}
/// v vᵀ k.
template <Number T>
KEEL_INLINE Symmetric6<T> outer(const Vector6<T>& v, std::type_identity_t<T> k) {
  const Vector3<T>&l = v.linear, &a = v.angular;
  const Vector3<T> lk = l * k, ak = a * k;
  return from_blocks<T>({l.x * lk.x, l.y * lk.y, l.z * lk.z, l.x * lk.y, l.x * lk.z, l.y * lk.z},
                        {a * lk.x, a * lk.y, a * lk.z},
                        {a.x * ak.x, a.y * ak.y, a.z * ak.z, a.x * ak.y, a.x * ak.z, a.y * ak.z});
}
/// Of a positive definite matrix, through the Schur complement of its linear block.
template <Number T>
KEEL_INLINE Symmetric6<T> inverse(const Symmetric6<T>& s) {
  const Symmetric3<T> linear = inverse(linear_block(s));
  const Matrix3<T> coupling = coupling_block(s);
  const Matrix3<T> lever = coupling * to_matrix(linear);
  const Symmetric3<T> angular = inverse(angular_block(s) + rotate(coupling, linear) * T(-1.0f));
  return from_blocks(linear + rotate(transposed(lever), angular),
                     to_matrix(angular * T(-1.0f)) * lever, angular);
}
template <Number T>
KEEL_INLINE Symmetric6<T> rotate(const Matrix3<T>& r, const Symmetric6<T>& s) {
  return from_blocks(rotate(r, linear_block(s)), r * coupling_block(s) * transposed(r),
                     rotate(r, angular_block(s)));
}

/// The velocity and spin of the point `r` from the origin.
template <Number T>
KEEL_INLINE Vector6<T> motion_at(const Vector6<T>& motion, const Vector3<T>& r) {
  return {motion.linear + cross(motion.angular, r), motion.angular};
}
/// About the origin, a force and torque given about the point `r`.
template <Number T>
KEEL_INLINE Vector6<T> acting_at(const Vector6<T>& force, const Vector3<T>& r) {
  return {force.linear, force.angular + cross(r, force.linear)};
}
/// About the origin, a mass or damping matrix given about the point `r`.
template <Number T>
KEEL_INLINE Symmetric6<T> acting_at(const Symmetric6<T>& s, const Vector3<T>& r) {
  const Matrix3<T> l = to_matrix(linear_block(s)), old = coupling_block(s), back = transposed(old);
  const Matrix3<T> c{old.x + cross(r, l.x), old.y + cross(r, l.y), old.z + cross(r, l.z)};
  const Vector3<T> x = c.z * r.y - c.y * r.z + cross(r, back.x);
  const Vector3<T> y = c.x * r.z - c.z * r.x + cross(r, back.y);
  const Vector3<T> z = c.y * r.x - c.x * r.y + cross(r, back.z);
  return from_blocks(linear_block(s), c,
                     angular_block(s) + Symmetric3<T>{x.x, y.y, z.z, x.y, x.z, y.z});
}
/// A rigid body's mass and inertia as one matrix.
template <Number T>
KEEL_INLINE Symmetric6<T> rigid_mass(T mass, const Symmetric3<T>& inertia) {
  return from_blocks<T>({mass, mass, mass}, {}, inertia);
}
