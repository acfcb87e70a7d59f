-- A verifier for a batch: an odd axial square has the middle number at its centre.
return function(square, params)
  local n = params.order
  if params.method ~= "axial" or n % 2 == 0 then
    return true
  end
  local centre = square:get((n + 1) // 2, (n + 1) // 2)
  return centre == (n * n + 1) // 2, "the centre is " .. centre
end
