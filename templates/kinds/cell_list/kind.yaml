summary: finds the points near a point
position: 11
parts: [cell_list]
runtime: cell_list
elements: [float3, float2, double3, double2]
tests:
  scenarios: cell_list
  filling: [create, build]
