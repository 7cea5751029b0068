number.thousands: ","
list.comma: "、"
list.and: "{first}和{last}"
more: "还有 {n} 项"
